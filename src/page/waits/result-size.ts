import type { WaitResult } from "../../protocol/commands/wait.ts";
import { clip } from "../../util/text.ts";
import { type Identifier, toPlainJson } from "../values/plain-json.ts";

const RESULT_BYTES = 2000;
const LENGTHS = [1200, 1000, 800, 600, 500, 400, 300, 200, 120, 60, 30];
const TEXTS = ["member", "condition", "note", "error", "onMetError"] as const;

/**
 * The result with its texts and values cut until it is under 2 KB. Their own bounds count
 * characters, and one character can take six bytes of JSON.
 */
export function fitResult(result: WaitResult, identifier: Identifier): WaitResult {
  let shorter = result;
  for (const length of LENGTHS) {
    if (bytesOf(shorter) <= RESULT_BYTES) break;
    shorter = {
      ...result,
      value: toPlainJson(result.value, identifier, length),
      initialValue: toPlainJson(result.initialValue, identifier, length),
    };
    for (const key of TEXTS) shorter[key] &&= clip(shorter[key], length);
  }
  return shorter;
}

function bytesOf({ capture, history, report, reportErrors, ...rest }: WaitResult): number {
  const withoutImage = capture && { ...capture, base64: undefined, filmstrip: undefined };
  return new TextEncoder().encode(JSON.stringify({ ...rest, capture: withoutImage })).length;
}
