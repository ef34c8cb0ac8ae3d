#pragma once

/* A listener who walks among moving sources in a large building, and the same with no building. */
void rooms(void);
