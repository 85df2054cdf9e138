import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";

const LOOPBACK_ADDRESS = /^(::ffff:)?127\.|^::1$/;

/**
 * The site (a host name and port) of a page that may join the host. Its browser is on this machine,
 * and asks under a name that is the dev server's own. The page is the dev server's, or comes from
 * loopback or from a name in `allowedHosts`. Older Vites check names only after plugins have
 * answered, and before 6.0.9 they have no `allowedHosts`.
 */
export function joinableSite(
  { headers, socket }: IncomingMessage,
  allowedHosts: readonly string[] | true = [],
): string | undefined {
  const { remoteAddress = "", localAddress } = socket;
  const isLocal = remoteAddress === localAddress || LOOPBACK_ADDRESS.test(remoteAddress);
  const names = [".localhost", ...(allowedHosts === true ? [] : allowedHosts)];
  const isListed = (name: string): boolean =>
    names.some((own) => (own.startsWith(".") ? `.${name}`.endsWith(own) : name === own));

  const server = String(headers.host ?? headers[":authority"]);
  const isOwnName = allowedHosts === true || isIP(nameOf(server)) !== 0 || isListed(nameOf(server));
  const site = headers.origin === undefined ? server : (URL.parse(headers.origin)?.host ?? "");
  const name = nameOf(site);
  const isOwnPage =
    site === server || isListed(name) || (isIP(name) !== 0 && LOOPBACK_ADDRESS.test(name));
  return isLocal && isOwnName && isOwnPage ? site : undefined;
}

function nameOf(site: string): string {
  return site.toLowerCase().replace(/:\d+$|[[\]]/g, "");
}
