"""From the server announcing a player's mail to the receipt being in their mailbox."""
import os
import statistics
import time

from rig import Player, Rig
from served import ServedTest, answer

MAILS = 20


def delivery_time(player: Player) -> float:
    """When the newest mail's file appeared: asking the server would add its own delays."""
    name = player.address.split("@")[0]
    folder = os.path.join(player.rig.folder, "mail", name, "Maildir")
    return os.stat(os.path.join(folder, "new")).st_mtime


def measure(rig: Rig, security: str) -> list[tuple[float, float]]:
    """For each mail, the seconds since it was announced and since it was sent."""
    host = ServedTest()
    host.setUp()
    try:
        host.configure(rig.account("imap", security), rig.account("smtp", security), maps="on")
        host.new_game()
        daemon = host.serve()
        alice = rig.player("alice")
        [invitation] = alice.wait()
        waits = []
        for number in range(MAILS):
            daemon.drain()
            with rig.player("referee").imap() as watcher:
                watcher.send(b"watch IDLE\r\n")
                watcher.readline()
                before, sent = delivery_time(alice), time.time()
                alice.send(answer(invitation, f"1st move 24,{6 + number % 4}", number))
                while b"EXISTS" not in watcher.readline():
                    pass
                announced = time.time()
                watcher.send(b"DONE\r\n")
                while not watcher.readline().startswith(b"watch"):
                    pass
            while delivery_time(alice) == before:
                time.sleep(0.001)
            delivered = delivery_time(alice)
            waits.append((delivered - announced, delivered - sent))
            alice.wait()
        return waits
    finally:
        host.doCleanups()


def main() -> None:
    for security in ("starttls", "tls"):
        rig = Rig()
        try:
            waits = measure(rig, security)
        finally:
            rig.close()
        for start, seconds in zip(("its announcement", "the player sent it"), zip(*waits)):
            print(f"{security}: receipt after {start}: "
                  f"median {statistics.median(seconds) * 1000:.0f} ms, "
                  f"worst {max(seconds) * 1000:.0f} ms, of {MAILS} mails")


if __name__ == "__main__":
    main()
