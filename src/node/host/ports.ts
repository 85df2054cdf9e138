import { CommandError } from "../../protocol/command-error.ts";

export const LOOPBACK = "127.0.0.1";

const SETTING = "SAMEFRAME_PORT";

export function parsePort(text: string, source: string): number {
  if (/^\s*\d+\s*$/.test(text) && Number(text) <= 65_535) return Number(text);
  const message = `${source} is ${JSON.stringify(text)}, which is not a port. Give a number from 0 to 65535.`;
  throw new CommandError("invalid_usage", message);
}

/** The port that the environment chooses, for hosts and clients alike. 0 means any. */
export function portSetting(): number | undefined {
  const text = process.env[SETTING]?.trim();
  return text ? parsePort(text, SETTING) : undefined;
}
