// warplab occupancy: the calculator.
#include "cli/commands.h"
#include "cli/occupancy/request.h"

int command_occupancy(Arguments *arguments) {
    const Request request = read_request(arguments);
    return calculate(&request);
}
