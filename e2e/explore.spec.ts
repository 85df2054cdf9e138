import { attach } from "sameframe/playwright";
import { menus } from "./support/menus.ts";
import { pixiGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

const SHOP = menus(`{
  title: { Help: go("help"), Town: go("town") },
  help: { Back: go("title") },
  town: { Leave: go("title"), Shop: go("shop") },
  shop: { Close: go("town"), Sell() { state.bag.pop(); } },
}`);

test("it finds an error behind menus, shrinks it, and hands back a recording that throws", async ({
  open,
}) => {
  const game = await open(SHOP, { clock: "stepped" });
  const { findings, screens, stopped } = await game.explore({ frames: 50_000, maxFindings: 1 });
  const [finding] = findings;
  expect(stopped).toBe("maxFindings");
  expect(finding).toMatchObject({
    kind: "error",
    inputs: 3,
    reproduced: true,
    shrunk: true,
    load: 0,
  });
  expect(finding.message).toContain("pop");
  expect(finding.stack).toContain("Sell");
  expect(finding.filmstrip.at(-1).frame).toBe(finding.frame);
  expect(screens.map(({ texts }) => texts)).toContainEqual(["Close", "Sell"]);
  expect(await game.value("state.screen")).toBe("title");

  await game.replay(finding.recording);
  const { entries } = await game.call("console", { level: "error" });
  expect(entries.map(({ message }) => message)).toEqual([finding.message]);
});

test("a clean game has no finding, and a seed and a budget give the same run", async ({ open }) => {
  const pausing = `addEventListener("keydown", ({ code }) => console.log(code, localStorage.n = +(localStorage.n ?? 0) + 1))`;
  const game = await open(
    SHOP.replace("state.bag.pop()", "").replace("let update", `${pausing}; let update`),
  );
  const run = async (seed: number) => {
    const { findings, totals, screens } = await game.explore({ frames: 3000, seed });
    return { findings, screens, ...totals, elapsedMs: 0 };
  };
  const first = await run(1);
  expect(first).toMatchObject({ findings: [], frames: 3000 });
  expect(await run(1)).toEqual(first);
  expect((await run(2)).inputs).not.toBe(first.inputs);
});

for (const [kind, fault, message] of [
  ["rejection", `Promise.reject(new Error("no save"))`, "no save"],
  [
    "asset",
    `new Image().src = "/a.png"; new Image().src = "/b.png"`,
    "/a.png failed to load: the server answered 404. So did: /b.png.",
  ],
  ["nan", "state.x = NaN", "fillRect is called at NaN"],
  ["dead_loop", "state.stopped = true", "loop has stopped"],
  ["never", "state.coins = -1", "state.coins lessThan 0"],
]) {
  test(`it knows a failure of the kind ${kind} in a recording`, async ({ open }) => {
    const game = await open(menus(`{ title: { Go() { ${fault}; } } }`), { clock: "stepped" });
    await game.step(30);
    await game.click({ x: 110, y: 20 });
    await game.step(30);
    const never = [{ member: "state.coins", op: "lessThan", value: 0 }] as const;
    const { findings } = await game.explore({ from: await game.recording(), frames: 0, never });
    expect(findings).toMatchObject([
      { kind, message: expect.stringContaining(message), inputs: 0, reproduced: true },
    ]);
  });
}

test("an engine's object at NaN is named, unless it is hidden", async ({ open }) => {
  const script = `const [ghost, ship] = [box("Ghost", 0), box("Ship", 0xff0000)];
    ghost.visible = false;
    ghost.x = NaN;
    addEventListener("keydown", () => (ship.y = NaN));`;
  const game = await open(pixiGame(script), { clock: "stepped" });
  await game.step(30);
  await game.press("Space");
  const { findings } = await game.explore({ from: await game.recording(), frames: 0 });
  expect(findings).toMatchObject([
    { kind: "nan", member: "y", message: expect.stringContaining('"Ship"'), reproduced: true },
  ]);
});

test("a bad condition, a misspelt member and a game elsewhere are refused", async ({ open }) => {
  const game = await open(SHOP);
  const refusal = (options) => game.explore({ frames: 10, ...options }).catch((thrown) => thrown);
  expect((await refusal({ never: [{ member: "a", op: "under" }] })).message).toContain("never[0]");
  expect((await refusal({ never: [{ expression: "1 +" }] })).message).toContain("never[0]");
  expect((await refusal({ never: [{ member: "state.coin", value: 0 }] })).message).toContain(
    '"coins"',
  );
  expect((await refusal({ url: "http://game.invalid/" })).errorCode).toBe("remote_game");
});

test("an abort keeps what was found", async ({ page, site }) => {
  const game = await attach(page);
  const stop = new AbortController();
  const { findings, stopped } = await game.explore({
    url: site.page(SHOP),
    signal: stop.signal,
    onProgress: (progress) => progress.findings.length > 0 && stop.abort(),
  });
  expect(stopped).toBe("aborted");
  expect(findings).toMatchObject([{ kind: "error", recording: { version: 1 } }]);
});
