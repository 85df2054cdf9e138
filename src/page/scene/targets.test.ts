import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Signal } from "../../util/signal.ts";
import { Engines } from "./engines.ts";
import { TypeResolver } from "./find-type.ts";
import { hierarchyOf } from "./hierarchy.ts";
import { Scene } from "./scene.ts";
import { TargetResolver } from "./target-resolver.ts";
import { findOnlyTarget, findTargets } from "./targets.ts";

/** A page with no DOM. Each call of `addEngine` gives it one more engine, with a class of its own. */
function fakePage() {
  const canvases = { contextRequested: new Signal(), mayBeGame: () => true, inUse: () => [] };
  const engines = new Engines(canvases);
  const scene = new Scene(engines, canvases, undefined);

  function addEngine(name, overrides = {}) {
    let lastId = 0;
    class Item {
      id = ++lastId;
      children = [];
      add(fields, Type = Item) {
        const child = Object.assign(new Type(), fields, { parent: this });
        this.children.push(child);
        return child;
      }
    }
    const trees = [new Item()];
    const view = {
      describe: () => name,
      canvas: () => ({ isConnected: true }),
      trees: () => trees,
    };
    const nodes = {
      isNode: (value) => value instanceof Item,
      parent: (item) => item.parent,
      children: vi.fn((item) => item.children),
      types: () => ["Item"],
      isVisible: () => true,
      draws: () => true,
      id: (item) => item.id,
      label: (item) => item.label,
      text: (item) => item.text,
      textureNames: (item) => (item.texture ? [item.texture] : []),
      ...overrides,
    };
    engines.install({ name, install: (host) => host.addView(view) ?? nodes });
    return { Item, trees, stage: trees[0], nodes };
  }

  const names = (target) => findTargets(scene, target).map((item) => item.label ?? item.text);
  const failure = (target) => new TargetResolver(scene, target).noMatch();
  return { scene, addEngine, names, failure };
}

function game() {
  const page = fakePage();
  const engine = page.addEngine("Fake");
  class Enemy extends engine.Item {}
  class Boss extends Enemy {}
  page.scene.types.register("Game.Enemy", Enemy);
  const [hud, level] = ["Hud", "Level"].map((label) => engine.stage.add({ label }));
  hud.title = hud.add({ text: "Play again" });
  hud.add({ text: "  PLAY " });
  level.add({ text: "Display" });
  const texture = "http://cdn.test/art/hero-idle@2x-Bx3_k9Qa.png?v=2";
  const hero = level.add({ label: "Hero", guid: "g-1", texture });
  page.scene.outsideHolders = () => [{ hero }];
  level.add({ label: "A" }, Enemy);
  level.add({ label: "B" }, Boss);
  return { ...page, ...engine, hud, level, hero };
}

test.each([
  [{ text: "play" }, ["  PLAY "]],
  [{ text: " PLA" }, ["Play again", "  PLAY ", "Display"]],
  [{ text: "play", within: "/Level" }, ["Display"]],
  [{ text: "pla", within: { type: "Item" } }, ["Play again", "  PLAY ", "Display"]],
  [{ text: "pla", within: { label: "hud" }, nth: -1 }, ["  PLAY "]],
  [{ type: "Enemy" }, ["A", "B"]],
  [{ type: "game.enemy" }, ["A", "B"]],
  [{ type: "Boss" }, ["B"]],
  [{ field: "title" }, ["Play again"]],
  [{ field: "title", within: "/Level" }, []],
  [{ field: "hero" }, ["Hero"]],
  [7, ["Hero"]],
  [" Level / Hero", ["Hero"]],
  ["/level/Hero", []],
  [{ globalId: "stage.1.1" }, ["Hero"]],
  [{ globalId: "stage.1.1", label: "A" }, []],
  [{ guid: "g-1" }, ["Hero"]],
  [{ texture: "Hero-Idle" }, ["Hero"]],
  [{ path: "art/hero-idle.png" }, ["Hero"]],
  [{ texture: "idle" }, []],
  [{ text: "pla", exact: true }, []],
  [{ text: "play AGAIN", exact: true }, ["Play again"]],
  [{ text: /^play/gi }, ["Play again", "  PLAY "]],
  [{ text: { pattern: "play$" } }, ["Display"]],
  [{ text: /.*/, within: "/Level" }, ["Display"]],
  [{ label: /^[AB]$/ }, ["A", "B"]],
  [{ texture: /^hero-\w+$/ }, ["Hero"]],
  [{ texture: /cdn/ }, []],
  [{ parentOf: { text: "pla" } }, ["Hud", "Level"]],
  [{ type: "Boss", within: { parentOf: { label: "Hero" } } }, ["B"]],
  [{ parentOf: "/" }, []],
])("the target %j matches %j", (target, expected) => {
  expect(game().names(target)).toEqual(expected);
});

test.each([
  [{ label: "Herp" }, 'Did you mean "Hero"?'],
  [{ field: "titel" }, 'Did you mean "title"?'],
  [{ text: "pla", nth: 3 }, "Without nth, 3 match"],
  [{ parentOf: { label: "Herp" } }, 'Did you mean "Hero"?'],
  [{ text: "pla", exact: true }, "Without exact, 3 match"],
  ["/level", 'Did you mean "Level"?'],
  ["/Level/Herp/Arm", '/Level has no child "Herp". Did you'],
])("with no match for %j, the error says what there is", (target, advice) => {
  const { errorCode, message } = game().failure(target);
  expect([errorCode, message]).toEqual(["not_found", expect.stringContaining(advice)]);
});

test("a command that acts refuses several matches, and lists them", () => {
  expect(() => findOnlyTarget(game().scene, { text: "pla" })).toThrow(
    expect.objectContaining({
      errorCode: "ambiguous_target",
      message: expect.stringContaining('/Hud/Item (text "Play again", field "title")'),
      details: { matchCount: 3, candidates: expect.objectContaining({ length: 3 }) },
    }),
  );
});

test("a hierarchy that is cut keeps its upper levels", () => {
  const { scene, stage, level } = game();
  const cut = hierarchyOf(scene, stage, 100, 4);
  expect(cut).toMatchObject({ count: 4, total: 9 });
  expect(cut.root.children).toMatchObject([
    { label: "Hud", childCount: 2, children: [{ text: "Play again" }] },
    { label: "Level", childCount: 4 },
  ]);
  expect(hierarchyOf(scene, level, 0, 9)).toMatchObject({ count: 1, total: 5 });
});

test("odd names and broken getters hide nothing", () => {
  const { scene, names, hud } = game();
  const icon = hud.add({ label: " ui/icon.png", texture: "bat-idle-001.png" });
  Object.defineProperty(icon, "guid", { get: () => null.guid });
  expect(names({ guid: "g-1" })).toEqual(["Hero"]);
  expect(names({ texture: "bat" })).toEqual([]);
  expect(scene.identityOf(findOnlyTarget(scene, "Hud/ui/icon.png"))).toMatchObject({
    hierarchyPath: "/Hud/ui/icon.png",
    texture: "bat-idle-001",
  });
});

test.each([
  ["caf\u00e9", "cafe\u0301"],
  ["the\u0301", "th\u00e9"],
])("%s matches in either Unicode form", (has, typed) => {
  const { names, stage } = game();
  stage.add({ label: has, text: has, texture: has });
  for (const target of [typed, { label: typed }, { text: typed }, { texture: typed }])
    expect(names(target)).toEqual([has]);
});

test.each([
  ["Don’t save", "Don't save"],
  ["Loading…", "Loading..."],
  ["World 1–2 — “Caves”", 'World 1-2 - "Caves"'],
  ["\u22125\u00a0HP", "-5 HP"],
  ["High\u00adscore \u2764\ufe0f", "Highscore \u2764"],
])("%s is the same text as %s, either way round", (typeset, typed) => {
  for (const [shown, asked] of [
    [typeset, typed],
    [typed, typeset],
  ]) {
    const { names, stage } = game();
    stage.add({ text: shown });
    expect(names({ text: asked })).toEqual([shown]);
  }
});

test("a resolver that is asked again sees every kind of change", () => {
  const { scene, hero, hud, level, stage } = game();
  for (const [target, change] of [
    [{ label: "New" }, () => level.add({ label: "New" })],
    [{ label: "Renamed" }, () => Object.assign(hero, { label: "Renamed" })],
    ["/World/Renamed", () => Object.assign(level, { label: "World" })],
    [{ text: "game over" }, () => Object.assign(hud.title, { text: "GAME OVER!" })],
    [{ texture: "empty" }, () => Object.assign(hero, { texture: "empty.png" })],
    [{ field: "picked" }, () => Object.assign(level, { picked: hud.title })],
    [{ guid: "g-2" }, () => Object.assign(hud, { guid: "g-2" })],
    [{ globalId: "stage.0", label: "World" }, () => stage.children.reverse()],
  ]) {
    const resolver = new TargetResolver(scene, target);
    expect(resolver.all()).toHaveLength(0);
    change();
    expect(resolver.all(), JSON.stringify(target)).toHaveLength(1);
  }
});

test("the questions of one moment share one walk", () => {
  const { scene, names, nodes } = game();
  scene.graph.snapshot.during(() => {
    names({ label: "Hero" });
    nodes.children.mockClear();
    names({ text: "play" });
    new TypeResolver(scene, "Boss").first();
  });
  expect(nodes.children).not.toHaveBeenCalled();
});

test("a search inside a scope finds the same, whether or not the whole scene has been walked", () => {
  const placement = fc.record({ parent: fc.nat(), label: fc.constantFrom("a", "b") });
  const property = fc.property(fc.array(placement, { maxLength: 20 }), (placements) => {
    const { scene, addEngine } = fakePage();
    const items = [addEngine("Fake").stage];
    for (const { parent, label } of placements)
      items.push(items[parent % items.length].add({ label }));
    const below = (item) => item.children.flatMap((child) => [child, ...below(child)]);
    for (const scope of items) {
      const within = { globalId: scene.identityOf(scope).globalId };
      const search = () => findTargets(scene, { label: "a", within }).map(({ id }) => id);
      const expected = below(scope).flatMap(({ id, label }) => (label === "a" ? id : []));
      expect(search()).toEqual(expected);
      expect(scene.graph.snapshot.during(() => scene.onStage() && search())).toEqual(expected);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test("in any trees of any engines, each identity leads back to its object, in tree order", () => {
  const placement = fc.record({ parent: fc.nat(), label: fc.constantFrom("a", "b", undefined) });
  const property = fc.property(fc.array(placement, { maxLength: 30 }), (placements) => {
    const { scene, addEngine } = fakePage();
    const [first, second] = [addEngine("First"), addEngine("Second")];
    first.trees.push(new first.Item());
    const items = [...first.trees, ...second.trees];
    const roots = [...items];
    for (const { parent, label } of placements)
      items.push(items[parent % items.length].add({ label }));

    const flat = (item) => [item, ...item.children.flatMap(flat)];
    const ids = (found) => found.map((item) => scene.idOf(item));
    expect(ids(findTargets(scene, { type: "Item" }))).toEqual(ids(roots.flatMap(flat)));
    expect(ids(flat(first.stage))).toEqual(flat(first.stage).map(({ id }) => id));
    for (const item of items) {
      const { instanceId, globalId, hierarchyPath } = scene.identityOf(item);
      expect(findOnlyTarget(scene, instanceId)).toBe(item);
      expect(findOnlyTarget(scene, { globalId })).toBe(item);
      expect(findTargets(scene, hierarchyPath).includes(item)).toBe(true);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test("a kind of name that one of the engines cannot read is not taken for absent", () => {
  const { addEngine, failure } = game();
  addEngine("Mute", { text: undefined });
  expect(failure({ label: "Nobody" }).errorCode).toBe("not_found");
  const { errorCode, message } = failure({ text: "Game over" });
  expect([errorCode, message]).toEqual([
    "unsupported",
    expect.stringContaining("The Mute adapter cannot read text"),
  ]);
});

test("an adapter that throws as it reads fails that question alone", () => {
  const { addEngine, names } = fakePage();
  addEngine("Frail", { text: () => null.text }).stage.add({ label: "Hero" });
  expect(() => names({ text: "Play" })).toThrow(
    expect.objectContaining({ errorCode: "unsupported", details: { engine: "Frail" } }),
  );
  expect(names({ label: "Hero" })).toEqual(["Hero"]);
});
