/* Running out of memory ends the process with a line that says so. What it was doing is
 * one transaction, so nothing is left half done. */
#ifndef DAEMON_OS_MEMORY_H
#define DAEMON_OS_MEMORY_H

/* Holds jansson to that too, which would otherwise leave members out, and sets how much
 * freed memory is kept. Call it first. */
void memory_guard(void);

/* For a process that does one job and ends: keeps freed memory for its next use, and
 * asks for huge pages. Touching small pages one by one is a sixth of a large turn. */
void memory_for_one_job(void);

#endif
