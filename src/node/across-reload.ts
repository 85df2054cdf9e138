import { unanswered } from "../client/bus-link.ts";
import { isInputRequest } from "../common/request.ts";
import type { Envelope } from "../protocol/envelope.ts";
import type { BusCall } from "../protocol/wire.ts";

/** Sends a call. If it is input that makes the game reload, the next page has its result. */
export function sendAcrossReload(
  call: BusCall,
  send: (call: BusCall) => Promise<Envelope>,
): Promise<Envelope> {
  if (call.op !== "exec" || !isInputRequest(call.request)) return send(call);
  return send(call).then(async (answer) => {
    if (answer.success || answer.errorCode !== "page_reloaded") return answer;
    const left = await send({ op: "reloadingInput", request: call.request });
    return left.success && left.result ? unanswered(call, left) : answer;
  });
}
