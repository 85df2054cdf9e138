import { COMMAND } from "./support/commands.ts";
import { canvasGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

const names = ({ commands }) => commands.map(({ name }) => name);

test("commands live as long as the page, the play session or their file says", async ({
  open,
  page,
}) => {
  const game = await open(
    canvasGame(`${COMMAND}
      const define = (name, result) =>
        sameframe.defineCommand({ name, description: "For a test.", handler: () => result });
      command("of_page", function () { return this.description; });
      sameframe.registerPlayHooks({ stop() {}, play() {
        command("of_session", () => {});
        sameframe.discover("a.commands.ts", "arena", [define("of_file", 1), define("old", 1), 7, null, { name: "no" }]);
      } });
    `),
  );
  const listed = async () => names(await game.commands({ query: "for a test." }));
  for (let session = 0; session < 2; session++) {
    await game.call("editor_play");
    expect(await listed()).toEqual(["of_file", "of_page", "of_session", "old"]);
    await game.call("editor_stop");
    expect(await listed()).toEqual(["of_file", "of_page", "old"]);
  }
  expect(await game.call("of_page")).toBe("For a test.");
  expect(
    await page.evaluate(
      `["of_file", "editor_step", "nope", "of_page", "of_page"].map(sameframe.unregisterCommand)`,
    ),
  ).toEqual([false, false, false, true, false]);
  expect(await game.exec("of_page")).toMatchObject({ errorCode: "unknown_command" });

  await page.evaluate(`sameframe.discover("a.commands.ts", "arena", [define("of_file", 2)])`);
  expect(await game.call("of_file")).toBe(2);
  await expect(
    page.evaluate(
      `sameframe.discover("b.commands.ts", "game", [define("of_file", 3), define("other", 3)])`,
    ),
  ).rejects.toThrow(/b\.commands\.ts: .*comes from a\.commands\.ts/);
  expect((await game.commands({ query: "for a test." })).commands).toMatchObject([
    { name: "of_file", package: "arena" },
    { name: "other", package: "game" },
  ]);
  await page.evaluate(`sameframe.discover("a.commands.ts", "arena", [])`);
  expect(await listed()).toEqual(["other"]);
});

test("args from the game's own zod give enums by name, flag sets, defaults and nested schemas", async ({
  open,
  site,
}) => {
  const zod = new URL("../node_modules/zod/", import.meta.url);
  const { build } = await import("vite");
  const [{ output }] = await build({
    configFile: false,
    logLevel: "error",
    build: {
      write: false,
      lib: { entry: new URL("index.js", zod).pathname, formats: ["iife"], name: "Zod" },
    },
  });
  site.route("/zod.js", (_, response) =>
    response
      .writeHead(200, { "content-type": "text/javascript; charset=utf-8" })
      .end(output[0].code),
  );
  const game = await open(
    `<script src="/zod.js"></script>${canvasGame(`
      const { z } = Zod;
      const Side = { 0: "Left", 1: "Right", Left: 0, Right: 1 };
      const Channels = { 1: "Info", 2: "Warning", 4: "Error", Info: 1, Warning: 2, Error: 4 };
      sameframe.registerCommand({ name: "tune", description: "Tunes.", handler: (parameters) => parameters,
        args: z.object({
          side: z.enum(Side).describe("Which side"),
          channels: z.int().meta({ flags: Channels }).default(1),
          layers: z.array(z.enum(["Sky", "Ground"])).optional(),
          waves: z.array(z.object({ side: z.enum(Side), size: z.int().default(3).describe("Ships") })).optional(),
        }),
      });
      sameframe.registerCommand({ name: "wipe", description: "Wipes.", requiresConfirm: true,
        args: z.object({ slot: z.int() }), handler: ({ slot }) => slot });
    `)}`,
  );
  expect(await game.exec("wipe 2")).toMatchObject({ errorCode: "confirmation_required" });
  expect(await game.exec("wipe --confirm 2")).toMatchObject({ result: 2 });
  const tuned = { side: 1, channels: 3, layers: ["Sky", "Ground"], waves: [{ side: 0, size: 3 }] };
  expect(
    await game.exec(`tune RIGHT 'info, Warning' sky,ground '[{"side":"left"}]'`),
  ).toMatchObject({ result: tuned });
  expect(
    await game.call("tune", { ...tuned, channels: ["Info", "warning"], layers: "sky,ground" }),
  ).toEqual(tuned);
  expect((await game.exec("tune 0 6")).result).toEqual({ side: 0, channels: 6 });
  expect((await game.exec("tune left")).result).toEqual({ side: 0, channels: 1 });
  expect((await game.exec("tune rihgt Info,Eror")).argProblems).toEqual([
    { path: "side", message: expect.stringContaining("Left, Right"), nearest: "Right" },
    {
      path: "channels",
      message: expect.stringContaining("Info, Warning, Error"),
      nearest: "Error",
    },
  ]);
  expect((await game.exec("tune 2 8")).argProblems).toMatchObject([
    { path: "channels" },
    { path: "side" },
  ]);
  expect((await game.exec("tune left Info --oops")).argProblems).toHaveLength(1);

  const [{ parameters, schema }] = (await game.commands({ query: "tunes" })).commands;
  expect(parameters.slice(0, 2)).toEqual([
    { name: "side", type: "Left | Right", required: true, description: "Which side" },
    {
      name: "channels",
      type: "any of Info, Warning, Error",
      required: false,
      default: 1,
      description: "",
    },
  ]);
  expect(schema.properties.waves.items).toMatchObject({
    type: "object",
    required: ["side"],
    properties: { size: { type: "integer", default: 3, description: "Ships" } },
  });
});
