// The default GPU. This file's query_device takes the place of the real one, so the card is always
// one that is newer than the table.
#include <string.h>
#include <unistd.h>

#include "cli/occupancy/request.h"
#include "gpu/device.h"
#include "support/suite.h"

DeviceQuery query_device(int32_t index) {
    if (index != 0) {
        return (DeviceQuery){.status = DEVICE_BAD_INDEX, .problem = "there is no such device"};
    }
    return (DeviceQuery){.device = {"Future Card",
                                    {14, 2, 1024, 3072, 48, 131072, 65536, 307200, 306176, 1024},
                                    .sm_count = 200}};
}

static char printed[16384];

// Runs the calculator on `input`, with both of its output streams caught in `printed`.
static void run(const char *input, char **words) {
    FILE *in = tmpfile();
    FILE *out = tmpfile();
    ck_assert(in && out && fputs(input, in) >= 0 && fseek(in, 0, SEEK_SET) == 0);
    ck_assert(dup2(fileno(in), STDIN_FILENO) >= 0 && dup2(fileno(out), STDOUT_FILENO) >= 0 &&
              dup2(fileno(out), STDERR_FILENO) >= 0);
    const Request request = read_request(&(Arguments){"warplab occupancy", words});
    ck_assert_int_eq(calculate(&request), STATUS_DONE);
    ck_assert(fflush(stdout) == 0 && pread(fileno(out), printed, sizeof printed - 1, 0) > 0);
    fclose(in);
    fclose(out);
}

static void assert_printed(const char *text) {
    ck_assert_msg(strstr(printed, text), "no '%s' in: %.1500s", text, printed);
}

START_TEST(the_installed_card_is_the_default_and_its_answers_are_called_estimates) {
    run("", (char *[]){"--threads", "256", "--regs", "40", "--grid", "4800", NULL});
    assert_printed("Future Card (compute capability 14.2, estimated)");
    assert_printed("its own sizes, with the rules of Blackwell");
    assert_printed("12 blocks per SM, 96 of 96 warps");
    assert_printed("makes 2 waves");
}
END_TEST

START_TEST(it_serves_a_report_that_names_it_or_nothing) {
    run("Compiling entry function 'k' for 'sm_142'\nUsed 40 registers\nUsed 41 registers\n"
        "Compiling entry function 'k' for 'sm_80'\nUsed 40 registers\n",
        (char *[]){"--report", "-", "--threads", "256", "--format", "csv", NULL});
    assert_printed("\nk,sm_142,14.2,256,40,0,0,0,12,96,1,warps+registers,fits,0,1,");
    assert_printed("\n,,14.2,256,41,0,0,0,10,");
    assert_printed("\nk,sm_80,8.0,256,40,0,0,0,6,48,0.75,registers,fits,0,0,");
}
END_TEST

START_TEST(a_missing_device_is_wrong_usage) {
    run("", (char *[]){"--device", "1", NULL});
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_installed_card_is_the_default_and_its_answers_are_called_estimates);
    tcase_add_test(tests, it_serves_a_report_that_names_it_or_nothing);
    tcase_add_exit_test(tests, a_missing_device_is_wrong_usage, STATUS_USAGE);
}
