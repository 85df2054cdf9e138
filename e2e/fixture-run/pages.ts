import { canvasGame, pixiGame } from "../support/pages.ts";

/** A red bar that grows by a pixel on each frame. */
export const bar = (script = "") =>
  canvasGame(`state.n = 0;
    state.lives = 3;
    onFrame(() => { context.fillStyle = "red"; context.fillRect(0, 0, ++state.n, 9); });
    ${script}`);

export const WEBGL = `<canvas></canvas><script>
  const gl = (window.gl = document.querySelector("canvas").getContext("webgl"));
  gl.clear(gl.COLOR_BUFFER_BIT);
</script>`;

/** A ship that flies right, a flash on frame 20, and a clock that differs on every load. */
export const SHOOTER = pixiGame(
  `
  const query = new URLSearchParams(location.search);
  const [ship, flash] = [box("Ship", 0xff0000, Number(query.get("shift")), 10), box("Flash", 0xffffff, 0, 50, 50)];
  box("Clock", crypto.getRandomValues(new Uint32Array(1))[0] >>> 8, 170, 70).visible = query.has("clock");
  const score = app.stage.addChild(new PIXI.Text({ label: "Score", text: "", style: { fontSize: 1 }, x: -50 }));
  state.n = 0;
  addEventListener("keydown", () => { ship.y += 10 * Math.random(); console.log("dodged"); });
  app.ticker.add(() => {
    ship.x++;
    score.text = "Score " + ++state.n;
    state.flash = flash.visible = state.n === 20 + Number(query.get("late"));
  });`,
  { html: "<p>Hello</p>" },
);
