import { expect, test } from "./support/differential.ts";
import { canvasGame } from "./support/pages.ts";

/**
 * Every field of every input event is compared with Playwright's own input, but for these, which
 * docs/api.md lists: screen coordinates, a finger's id, size and pressure, `isTrusted`, the class
 * of `textInput`, whether `touchend` is cancelable, and the `sourceCapabilities` of focus events.
 */
const LOGGER = `
  Object.assign(context.canvas, { id: "canvas", width: 300, height: 200 });
  state.log = [];
  const boundaries = ["over", "enter", "out", "leave", "down", "move", "up"];
  const types = [
    ...boundaries.flatMap((end) => ["pointer" + end, "mouse" + end]),
    ...["pointerrawupdate", "pointercancel", "gotpointercapture", "lostpointercapture", "wheel"],
    ...["click", "dblclick", "auxclick", "contextmenu", "touchstart", "touchmove", "touchend"],
    ...["keydown", "keypress", "keyup", "beforeinput", "textInput", "input", "change", "submit"],
    ...["focus", "focusin", "blur", "focusout"],
  ];
  const fieldsOf = (event, depth = 0) => {
    const fields = { class: event.type === "textInput" || event.constructor.name };
    for (const name in event) {
      const value = event[name];
      if (/^(screen.|timeStamp|isTrusted|[A-Z_]+)$/.test(name) || typeof value === "function") continue;
      if (event.pointerType === "touch" && /^(pointerId|width|height|pressure)$/.test(name)) continue;
      if (event.type === "touchend" && name === "cancelable") continue;
      if (name === "sourceCapabilities") fields[name] = event instanceof FocusEvent || value?.firesTouchEvents;
      else if (value instanceof TouchList) fields[name] = [...value].map((touch) => fieldsOf(touch));
      else fields[name] = value instanceof EventTarget ? value.id || value.nodeName || "window" : value;
    }
    if (depth === 0) fields.coalesced = event.getCoalescedEvents?.().map((inner) => fieldsOf(inner, 1));
    return Object.fromEntries(Object.entries(fields).sort());
  };
  // One line an event keeps a difference readable.
  const log = (event) => state.log.push(event.type + " " + JSON.stringify(fieldsOf(event)));
  for (const type of types) document.addEventListener(type, log, { capture: true, passive: false });
  for (const type of ["contextmenu", "submit"]) addEventListener(type, (event) => event.preventDefault());
  context.canvas.addEventListener("mousewheel", log);
  context.canvas.onpointerdown = (event) => {
    if (event.clientX === 200) event.target.setPointerCapture(event.pointerId);
    if (event.clientX === 250) event.preventDefault();
  };
  addEventListener("load", () => {
    for (const type of ["wheel", "mousewheel"]) both.addEventListener(type, log);
  });`;

const PAGE = `<style>
    * { touch-action: none; user-select: none }
    canvas ~ * { position: absolute; left: 320px; width: 100px; height: 20px; margin: 0 }
  </style>${canvasGame(LOGGER)}
  <form id="form" style="top: 0"><input id="field" style="width: 100px"></form>
  <textarea id="lines" style="top: 30px"></textarea>
  <div id="rich" contenteditable style="top: 60px; user-select: text"></div>
  <button id="button" style="top: 90px">Go</button>
  <input id="box" type="checkbox" style="top: 120px">
  <button id="disabled" disabled style="top: 150px">No</button>
  <div id="both" style="top: 180px"></div>`;

/** Each gives the same input twice: as Playwright sends it, and as we do. */
const pointer = (real, parameters) => [real, (game) => game.call("simulate_pointer", parameters)];
const move = (x, y) => pointer(({ mouse }) => mouse.move(x, y), { action: "move", x, y });
const click = (x, y, button = "left") =>
  pointer(({ mouse }) => mouse.click(x, y, { button }), { x, y, button });
const down = (button = "left") =>
  pointer(({ mouse }) => mouse.down({ button }), { action: "down", button });
const up = (button = "left") =>
  pointer(({ mouse }) => mouse.up({ button }), { action: "up", button });
const wheel = (delta_x, delta_y) =>
  pointer(({ mouse }) => mouse.wheel(delta_x, delta_y), { action: "wheel", delta_x, delta_y });
const tap = (x, y) =>
  pointer((page) => page.touchscreen.tap(x, y), { x, y, pointer_type: "touch" });
const key = (name, action = "press") => [
  ({ keyboard }) => keyboard[action](name),
  (game) => game.call("simulate_key", { key: name, action }),
];
const keys = (...names) => names.map((name) => key(name));

const SWIPE = [
  ["touchStart", "down", 100],
  ["touchMove", "move", 130.5],
  ["touchEnd", "up", 130.5],
];
const swipe = [
  async (page) => {
    const session = await page.context().newCDPSession(page);
    // All at once, since a finger that rests for a moment is a long press.
    await Promise.all(
      SWIPE.map(([type, action, x]) => {
        const touchPoints = action === "up" ? [] : [{ x, y: 100 }];
        return session.send("Input.dispatchTouchEvent", { type, touchPoints });
      }),
    );
  },
  async (game) => {
    for (const [, action, x] of SWIPE)
      await game.call("simulate_pointer", { action, x, y: 100, pointer_type: "touch" });
  },
];

const SCRIPTS = {
  hover: [move(20, 30), move(25.5, 30.5), move(31, 33.75)],
  clicks: [click(40, 40), click(60, 60, "right"), click(80, 80, "middle")],
  doubleClick: [
    [
      ({ mouse }) => mouse.dblclick(100, 100),
      async (game) => {
        const events = [0, 1].map((frame) => ({ frame, x: 100, y: 100 }));
        await game.call("play_input", { timeline: { version: 1, events } });
      },
    ],
  ],
  drag: [
    pointer(
      async ({ mouse }) => {
        await mouse.move(20, 150);
        await mouse.down();
        await mouse.move(75, 150, { steps: 10 });
        await mouse.up();
      },
      { action: "drag", x: 20, y: 150, to: { x: 75, y: 150 } },
    ),
  ],
  dragOut: [move(150, 100), down("middle"), move(350, 190), move(160, 100), up("middle")],
  capture: [move(200, 100), down(), move(350, 190), up()],
  prevented: [click(250, 100)],
  wheel: [wheel(0, 100), wheel(30, 0), wheel(-7, -250)],
  wheelOnBothNames: [move(350, 190), wheel(0, 100)],
  keys: keys("a", "Shift+KeyW", "Control+b", "Control+Enter", "Alt+x", "Space", "!", "NumpadEnter"),
  repeat: [key("z", "down"), key("z", "down"), key("z", "up")],
  field: [
    click(350, 10),
    ...keys("a", "b", "Backspace", "Enter", "Enter", "c", "Home", "Enter", "Tab"),
  ],
  lines: keys("d", "Enter", "Home", "Delete", "Tab"),
  richText: keys("e", "Enter", "Shift+Enter"),
  button: [click(350, 100), ...keys("Space", "Enter")],
  checkbox: [click(370, 130), key("Space"), click(350, 160)],
  taps: [tap(50, 50), tap(350, 100), move(30, 30)],
  swipe: [swipe],
};

const inTurn = (steps, side) => async (driver) => {
  for (const step of steps) await step[side](driver);
};

test.use({ hasTouch: true });

test("simulated input raises the events of real input: every type, in order, field by field", async ({
  differential,
}) => {
  const observe = "async () => (await nextFrame(), state.log.splice(0))";
  const probes = Object.entries(SCRIPTS).map(([name, steps]) => [
    name,
    { real: inTurn(steps, 0), ours: inTurn(steps, 1), observe },
  ]);
  const seen = await differential({
    html: PAGE,
    probes: Object.fromEntries(probes),
    harnesses: [{ clock: "stepped" }],
  });

  const events = (script, type) =>
    seen[script]
      .filter((line) => line.startsWith(`${type} `))
      .map((line) => JSON.parse(line.slice(type.length)));
  for (const script of Object.keys(SCRIPTS)) expect(seen[script], script).not.toEqual([]);
  expect(events("wheel", "mousewheel")[0]).toMatchObject({ deltaY: 100, wheelDelta: -120 });
  expect(events("hover", "mousemove")[0]).toMatchObject({ which: 0 });
  expect(events("hover", "pointermove")[0].coalesced).toHaveLength(1);
  expect(events("hover", "pointerrawupdate")).toHaveLength(3);
  expect(events("field", "change")).toHaveLength(2);
  const dragged = events("drag", "mousemove").slice(1);
  expect(dragged.reduce((sum, { movementX }) => sum + movementX, 0)).toBe(55);
});
