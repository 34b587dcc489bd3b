// The class's feedback as one zip file, in the form that Canvas or Moodle takes back.
#ifndef WARPLAB_CLI_GRADE_RETURN_ZIP_H
#define WARPLAB_CLI_GRADE_RETURN_ZIP_H

#include "cli/grade/gradebook.h"

#define RETURN_ZIP "return.zip"

// The system that most of the download came from, if it takes such a file; or SYSTEM_NONE.
System system_to_return_to(const Download *download);

// `marks` has those of each of the download's students, and `gradebook` may be NULL. Whoever is
// left out is listed for review. The result is empty if no file could be made.
Text return_zip(const Download *download, const Marks *marks, const Gradebook *gradebook,
                Review *review);

#endif
