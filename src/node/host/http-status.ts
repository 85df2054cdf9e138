import type { Envelope } from "../../protocol/envelope.ts";

const STATUS_FOR_ERROR = new Map([
  ["unauthorized", 401],
  ["forbidden", 403],
  ["unknown_job", 404],
  ["unknown_page", 404],
  ["unknown_route", 404],
  ["too_large", 413],
  ["queue_full", 429],
  ["too_many_jobs", 429],
  ["too_many_waits", 429],
  ["busy", 503],
  ["no_page", 503],
  ["host_stopped", 503],
  ["timeout", 504],
]);

export function httpStatusOf(outcome: Envelope): number {
  return outcome.success ? 200 : (STATUS_FOR_ERROR.get(outcome.errorCode) ?? 400);
}
