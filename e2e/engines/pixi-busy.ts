/** A busy scene on the page's global Pixi, on which the adapter's hit test is compared with Pixi's. */
import { picking } from "../../src/engines/pixi/picking.ts";
import { pixi7 } from "../../src/engines/pixi/v7/release.ts";
import { pixi8 } from "../../src/engines/pixi/v8.ts";

const { PIXI } = window;
const isOld = PIXI.VERSION.startsWith("7");
const SIZE = { width: 200, height: 100 };
const MODES = ["static", "static", "static", "dynamic", "auto", "auto", "passive", "none"];
let seed = 1;

function upTo(limit) {
  seed = (seed * 48271) % 2147483647;
  return (seed / 2147483647) * limit;
}
const oneOf = (list) => list[Math.floor(upTo(list.length))];

function disc(radius) {
  const graphics = new PIXI.Graphics();
  return isOld
    ? graphics.beginFill(0xff).drawCircle(0, 0, radius).endFill()
    : graphics.circle(0, 0, radius).fill(0xff);
}

const MAKERS = [
  () => new PIXI.Container(),
  () => disc(4 + upTo(12)),
  () => new PIXI.Sprite(new PIXI.Text(isOld ? "ab" : { text: "ab" }).texture ?? PIXI.Texture.WHITE),
  () => new PIXI.Text(isOld ? "ab" : { text: "ab" }),
  () => Object.assign(new PIXI.Container(), { hitArea: new PIXI.Rectangle(-9, -9, 30, 20) }),
  () => Object.assign(disc(5), { hitArea: new PIXI.Polygon([0, 0, 30, 5, 10, 25]) }),
  () => Object.assign(disc(5), { hitArea: { contains: (x, y) => Math.hypot(x, y) < 14 } }),
];

function fill(parent, count, depth) {
  for (let made = 0; made < count; made++) {
    const node = parent.addChild(oneOf(MAKERS)());
    node.position.set(...(depth ? [upTo(20) - 10, upTo(20) - 10] : [upTo(200), upTo(100)]));
    node.scale.set(0.5 + upTo(0.7));
    node.anchor?.set(upTo(1));
    Object.assign(node, { rotation: upTo(6), visible: upTo(1) > 0.1, renderable: upTo(1) > 0.1 });
    node.interactiveChildren = upTo(1) > 0.1;
    if ("eventMode" in node && upTo(1) > 0.2) node.eventMode = oneOf(MODES);
    else node.interactive = upTo(1) > 0.4;
    if (node.allowChildren === false || depth === 2) continue;
    if (upTo(1) < 0.2) node.mask = node.addChild(disc(9));
    fill(node, Math.floor(upTo(3)), depth + 1);
  }
}

window.compareHitTests = async (points) => {
  const app = new PIXI.Application(...(isOld ? [{ ...SIZE, autoStart: false }] : []));
  await app.init?.({ ...SIZE, autoStart: false });
  const { renderer, stage } = app;
  const canvas = document.body.appendChild(app.canvas ?? app.view);
  fill(stage, 80, 0);
  app.render();
  const boundary = Object.assign(renderer.events.rootBoundary, { rootTarget: stage });
  const { hitTester } = picking({ renderer, stage, roots: [stage] }, isOld ? pixi7 : pixi8);
  // One that is asked often goes over from walking the tree to a grid.
  const muchUsed = hitTester();
  const { left, top } = canvas.getBoundingClientRect();
  const receivers = new Set();
  let differing = 0;
  for (let tried = 0; tried < points; tried++) {
    const client = { x: left + upTo(200), y: top + upTo(100) };
    const own = boundary.hitTest(client.x - left, client.y - top) ?? undefined;
    receivers.add(own);
    if ([muchUsed, hitTester()].some((test) => test(client)?.receiver !== own)) differing++;
  }
  return { differing, receivers: receivers.size };
};
