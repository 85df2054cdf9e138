import type { HttpBindings } from "@hono/node-server";
import { type Context, Hono } from "hono";
import { Client } from "../../client/client.ts";
import { failureOf } from "../../common/envelope.ts";
import { CommandError } from "../../protocol/command-error.ts";
import { type CommandRequest, type Envelope, failure } from "../../protocol/envelope.ts";
import type { BusCall } from "../../protocol/wire.ts";
import { quote } from "../../util/text.ts";
import type { Guard } from "./guard.ts";
import { httpStatusOf } from "./http-status.ts";
import { jsonBody } from "./json-body.ts";
import type { Pages } from "./pages.ts";

type Bindings = { Bindings: HttpBindings };
type Fields = Record<string, unknown>;

const ROUTES =
  "POST /api/exec, GET /api/commands, GET /api/status, GET /api/job, POST /api/job/cancel, GET /api/progress, GET /api/pages, POST /api/close";

/** The HTTP API. Each route hands its input to the bus, which checks it. */
export function routes(guard: Guard, pages: Pages, quit?: () => Promise<void>): Hono<Bindings> {
  const clientOf = (page: unknown): Client => {
    if (page !== undefined && typeof page !== "string") {
      throw new CommandError("invalid_request", `page is ${quote(page)}. Give a string.`);
    }
    return new Client({ send: (call, signal) => pages.send(call, page, signal) });
  };
  const read = async (context: Context, call: BusCall, page?: unknown): Promise<Response> => {
    const outcome = await pages.send(call, page === undefined ? undefined : String(page));
    return reply(context, outcome, outcome.success ? outcome.result : outcome);
  };

  const app = new Hono<Bindings>({ strict: false });
  app.use(async (context, next) => {
    const refusal = guard.refuseClient(context.env.incoming);
    return refusal ? reply(context, refusal) : next();
  });
  app.post("/api/exec", async (context) => {
    const { incoming, outgoing } = context.env;
    const gone = new AbortController();
    outgoing.on("close", () => outgoing.writableEnded || gone.abort());
    const { page = context.req.query("page"), ...request } = await jsonBody(incoming);
    const options = { signal: gone.signal };
    return reply(context, await clientOf(page).exec(request as unknown as CommandRequest, options));
  });
  app.get("/api/status", async (context) => {
    const status = await clientOf(context.req.query("page")).status();
    return context.json(status);
  });
  app.get("/api/commands", (context) => {
    const { page, ...query } = context.req.query();
    return read(context, { op: "commands", query }, page);
  });
  app.get("/api/job", (context) => {
    const fields = context.req.query();
    return read(context, jobCall("job", fields), fields.page);
  });
  app.post("/api/job/cancel", async (context) => {
    const fields = { ...context.req.query(), ...(await jsonBody(context.env.incoming)) };
    return read(context, jobCall("cancelJob", fields), fields.page);
  });
  app.get("/api/progress", (context) => {
    const { page, omit_nulls } = context.req.query();
    return read(context, { op: "progress", omit_nulls }, page);
  });
  app.get("/api/pages", async (context) => context.json({ pages: await pages.list() }));
  app.post("/api/close", async (context) => {
    const advice =
      'This host is a dev server, not a "sameframe open". Stop it where it was started.';
    if (!quit) return reply(context, failure("no_host", advice));
    await quit();
    return context.json({ success: true });
  });
  app.notFound((context) => {
    const route = quote(`${context.req.method} ${context.req.path}`);
    return reply(context, failure("unknown_route", `There is no ${route}. Routes: ${ROUTES}.`));
  });
  app.onError((thrown, context) => reply(context, failureOf(thrown)));
  return app;
}

function jobCall(op: "job" | "cancelJob", { id, omit_nulls }: Fields): BusCall {
  if (typeof id === "string" && id.trim()) return { op, id, omit_nulls: omit_nulls as string };
  throw new CommandError("invalid_request", 'Give "id": the jobId that /api/exec returned.');
}

function reply(context: Context, outcome: Envelope, body: unknown = outcome): Response {
  const status = httpStatusOf(outcome);
  if (status === 401) context.header("WWW-Authenticate", "Bearer");
  return context.json(body as object, status as 200);
}
