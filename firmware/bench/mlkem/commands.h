/* The requests that the ML-KEM image answers. */
#ifndef COMMANDS_H
#define COMMANDS_H

#include "console.h"

/* run.c: the benchmark. */
bool command_run(console *c);

/* vectors.c: one operation on inputs that the host chose, for `dse verify`. */
bool command_keygen(console *c);
bool command_encaps(console *c);
bool command_decaps(console *c);
bool command_check_pk(console *c);
bool command_check_sk(console *c);

#endif
