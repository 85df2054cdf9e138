import type { Page } from "playwright-core";
import type { Recording } from "../../../protocol/recording.ts";
import { contextOptionsFor } from "../context-options.ts";

type RouteArguments = Parameters<Page["route"]>;

/** Playwright has no public list of routes. Should this field go, the replay runs without the mocks. */
interface Routed {
  _routes?: { url: RouteArguments[0]; handler: RouteArguments[1] }[];
}

/**
 * Lends `work` a page in a fresh context, with the cookies and routes of the test's. The test's own
 * page may hang, and Playwright is yet to take its screenshot and end its video.
 */
export async function withReplayPage<Result>(
  tested: Page,
  recording: Recording,
  work: (page: Page) => Promise<Result>,
): Promise<Result> {
  const browser = tested.context().browser();
  if (!browser) throw new Error("A persistent context has no browser to replay in.");
  const context = await browser.newContext(contextOptionsFor(recording));
  // The trace is the test's, and would otherwise have each request and log line twice.
  await context.tracing.stop();
  try {
    await context.addCookies(await tested.context().cookies());
    // The test has made its purchase or saved its score, and nobody asked for that to happen again.
    await context.route("**", (route) =>
      /^(GET|HEAD|OPTIONS)$/.test(route.request().method()) ? route.continue() : route.abort(),
    );
    // The route that is added last comes first.
    const routes = [tested, tested.context()].flatMap((owner) => (owner as Routed)._routes ?? []);
    for (const { url, handler } of routes.reverse()) await context.route(url, handler);
    return await work(await context.newPage());
  } finally {
    // As a context closes, Playwright Test takes screenshots of its pages and expects a running trace.
    await Promise.all(context.pages().map((page) => page.close()));
    await context.tracing.start();
    await context.close();
  }
}
