/** A square on real WebGPU, which is in view only on the frame `game.due`. It runs in the page. */
import * as THREE from "three/webgpu";

const game = { frames: 0, due: 0, stopsThen: false };
Object.assign(window, { game });

async function start() {
  const renderer = await new THREE.WebGPURenderer({ alpha: false }).init();
  renderer.setSize(60, 40);
  document.body.append(renderer.domElement);
  const camera = new THREE.PerspectiveCamera(60, 1.5, 1, 20);
  const material = new THREE.MeshBasicMaterial({ color: 0xff0000 });
  const flash = Object.assign(new THREE.Mesh(new THREE.PlaneGeometry(), material), {
    name: "flash",
  });
  const scene = new THREE.Scene().add(flash);
  renderer.setAnimationLoop(() => {
    if (game.stopsThen && game.frames === game.due) return;
    // Nearer than the near plane, but not by WebGL's range of depths.
    flash.position.z = ++game.frames === game.due ? -3 : -0.8;
    renderer.render(scene, camera);
  });
}
window.sameframe.holdReady(start());
