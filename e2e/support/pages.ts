/**
 * A 2D canvas game, which starts fastest. `script` has `context`, the exposed root `state`, and
 * `onFrame(update)`. Functions that it puts on `state` can be called through `page.evaluate`.
 */
export function canvasGame(script = "") {
  return `<canvas width="64" height="48" style="display: block"></canvas><script>
    const context = document.querySelector("canvas").getContext("2d");
    const state = (window.state = {});
    const updates = [];
    const onFrame = (update) => updates.push(update);
    window.sameframe?.expose({ state });
    requestAnimationFrame(function loop(stamp) {
      for (const update of updates) update(stamp);
      requestAnimationFrame(loop);
    });
    ${script}
  </script>`;
}

/**
 * A Pixi game on a black 200x100 canvas. `script` has `PIXI`, `app`, the exposed root `state`, and
 * `box(label, colour, x, y, size, parent)`, which adds a square.
 */
export function pixiGame(script = "", { init = {}, html = "" } = {}) {
  return `<div id="game" style="position: relative"></div>${html}
  <script src="/pixi.js"></script><script type="module">
    const app = (window.app = new PIXI.Application());
    const state = (window.state = {});
    window.sameframe?.expose({ state });
    await app.init({ width: 200, height: 100, ...${JSON.stringify(init)} });
    app.canvas.style.display = "block";
    document.querySelector("#game").prepend(app.canvas);
    const box = (window.box = (label, tint, x = 0, y = 0, size = 20, parent = app.stage) =>
      parent.addChild(
        new PIXI.Sprite({ texture: PIXI.Texture.WHITE, label, tint, x, y, width: size, height: size }),
      ));
    ${script}
  </script>`;
}
