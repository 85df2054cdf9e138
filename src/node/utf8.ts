import { isUtf8 } from "node:buffer";
import { CommandError } from "../protocol/command-error.ts";

/** Refuses any other encoding, which would be garbled. UTF-16 with no mark shows by its zero bytes. */
export function utf8Text(bytes: Uint8Array, subject: string): string {
  if (isUtf8(bytes) && !bytes.includes(0)) return new TextDecoder().decode(bytes);
  throw new CommandError(
    "invalid_request",
    `${subject} is not UTF-8 text. Save it as UTF-8; in PowerShell, write it with "| Out-File -Encoding utf8" rather than ">".`,
  );
}
