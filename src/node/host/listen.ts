import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { CommandError, messageOf } from "../../protocol/command-error.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { LOOPBACK, portSetting } from "./ports.ts";

const { first, last } = LIMITS.host.ports;
const DEFAULT_PORTS = Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** Listens on loopback, on the first of the ports that is free, and returns it. */
export async function listen(
  server: Server,
  wanted: number | number[] = portSetting() ?? DEFAULT_PORTS,
): Promise<number> {
  const ports = [wanted].flat();
  for (const port of ports) {
    try {
      await once(server.listen(port, LOOPBACK), "listening");
      return (server.address() as AddressInfo).port;
    } catch (thrown) {
      const { code } = thrown as NodeJS.ErrnoException;
      // Windows reserves ranges of ports, and denies access to them.
      if (code === "EADDRINUSE" || (code === "EACCES" && port !== ports.at(-1))) continue;
      const message = `sameframe cannot listen on port ${port}: ${messageOf(thrown)}. Choose another port.`;
      throw new CommandError("port_unavailable", message);
    }
  }
  const subject =
    ports.length === 1 ? `Port ${ports[0]} is` : `Ports ${ports[0]} to ${ports.at(-1)} are`;
  throw new CommandError(
    "port_in_use",
    `${subject} in use. Stop the other program, or give sameframe another port (0 for any).`,
  );
}
