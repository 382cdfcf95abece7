#include "daemon/home/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "daemon/os/files.h"

/* The daemon locks this file and watches it; a command opens it to write, and closes
 * it. Unlike a signal or a socket, that leaves nothing stale after a crash. */
#define LOCK_FILE "serve.lock"
#define WEB_LOCK_FILE "web.lock"

static int claim(const char *home, const char *file, const char *holder,
                 struct fault *fault)
{
    g_autofree char *path = g_build_filename(home, file, NULL);
    const int lock = open(path, O_RDONLY | O_CREAT | O_CLOEXEC, 0600);
    if (lock < 0) {
        fault_set(fault, "%s: %s", path, strerror(errno));
        return -1;
    }
    if (flock(lock, LOCK_EX | LOCK_NB) == 0) {
        return lock;
    }
    if (errno == EWOULDBLOCK) {
        fault_set(fault, "%s is already running in %s", holder, home);
    } else {
        fault_set(fault, "cannot lock %s: %s", path, strerror(errno));
    }
    close(lock);
    return -1;
}

int home_claim(const char *home, struct fault *fault)
{
    return claim(home, LOCK_FILE, "another fieldpost daemon", fault);
}

int home_claim_web(const char *home, struct fault *fault)
{
    return claim(home, WEB_LOCK_FILE, "\"fieldpost web\"", fault);
}

int home_listen(const char *home, struct fault *fault)
{
    return watch_open(home, LOCK_FILE, IN_CLOSE_WRITE, fault);
}

void home_wake(const char *home)
{
    g_autofree char *path = g_build_filename(home, LOCK_FILE, NULL);
    const int lock = open(path, O_WRONLY | O_CLOEXEC);
    descriptor_close(&lock);
}
