/** A 2D game of screens. Each is a list of buttons, by their captions. */
export function menus(screens: string, rest = "") {
  return `<canvas width=300 height=200></canvas><script>
    const canvas = document.querySelector("canvas"), context = canvas.getContext("2d");
    window.state = { screen: "title", coins: 2, x: 10 };
    const go = (screen) => () => { state.screen = screen; };
    const screens = ${screens};
    canvas.onclick = ({ offsetY }) => Object.values(screens[state.screen])[Math.floor(offsetY / 40)]?.();
    let update = () => {};
    ${rest}
    requestAnimationFrame(function frame() {
      update();
      context.clearRect(0, 0, 300, 200);
      context.font = "20px sans-serif";
      Object.keys(screens[state.screen]).forEach((name, row) => context.fillText(name, 100, row * 40 + 28));
      context.fillRect(state.x, 190, 10, 10);
      if (!state.stopped) requestAnimationFrame(frame);
    });
  </script>`;
}
