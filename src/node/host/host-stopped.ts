import { failure } from "../../protocol/envelope.ts";

export const HOST_STOPPED = failure(
  "host_stopped",
  "The host stopped. A command in flight may have taken effect, and was not sent again.",
);
