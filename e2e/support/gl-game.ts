/**
 * A WebGL 2 game on an 8x8 canvas, where `gl.drawArrays(gl.TRIANGLES, 0, 3)` fills the viewport with
 * the uniform at `colour`. `script` has `gl`, `program`, `frame` and `onFrame(update)`.
 */
export function glGame(script = "") {
  return `<canvas width="8" height="8" style="display: block"></canvas><script>
    const gl = document.querySelector("canvas").getContext("webgl2", { stencil: true });
    const program = gl.createProgram();
    for (const [type, source] of [
      [gl.VERTEX_SHADER, "attribute vec4 at; void main() { gl_Position = at; }"],
      [gl.FRAGMENT_SHADER, "uniform mediump vec4 colour; void main() { gl_FragColor = colour; }"],
    ]) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, Float32Array.of(-1, -1, 3, -1, -1, 3), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    const colour = gl.getUniformLocation(program, "colour");
    const updates = [];
    const onFrame = (update) => updates.push(update);
    let frame = 0;
    requestAnimationFrame(function loop() {
      requestAnimationFrame(loop);
      frame++;
      for (const update of updates) update(frame);
    });
    ${script}
  </script>`;
}
