import { show } from "./standard-scene.ts";

/** From this far, one unit at z = 0 is one pixel. */
const DISTANCE = 1000;
export const LENS = {
  fov: (Math.atan(50 / DISTANCE) * 360) / Math.PI,
  aspect: 2,
  near: 900,
  far: 1100,
};
export const EYE = [100, -50, DISTANCE] as const;

let count = 0;

/** A square whose top left corner is its origin, a little in front of the one before. */
export function squareGeometry(THREE, size) {
  return new THREE.PlaneGeometry(size, size).translate(size / 2, -size / 2, count++ / 1000);
}

export const MOVES = {
  place: (item, x, y) => item.position.set(x, -y, 0),
  setVisible: (item, visible) => Object.assign(item, { visible }),
  remove: (item) => item.parent.remove(item),
};

/** `begin` makes the renderer, and may give another way to draw a frame. */
export function showThree(
  THREE,
  begin = async (_scene, _camera) => ({ renderer: new THREE.WebGLRenderer() }),
) {
  const scene = new THREE.Scene();
  const camera = new THREE.PerspectiveCamera(...Object.values(LENS));
  camera.position.set(...EYE);
  const add = (item, name, parent = scene) => {
    parent.add(Object.assign(item, { name }));
    return item;
  };
  const press = ({ offsetX, offsetY }) => {
    const caster = new THREE.Raycaster();
    caster.setFromCamera(new THREE.Vector2(offsetX / 100 - 1, 1 - offsetY / 50), camera);
    caster.intersectObject(scene, true)[0]?.object.userData.onPress();
  };

  show({
    renderer: "three r",
    lacks: ["text", "sceneView"],
    async start(update) {
      const { renderer, draw = () => renderer.render(scene, camera) } = await begin(scene, camera);
      renderer.setSize(200, 100);
      document.body.append(renderer.domElement);
      renderer.domElement.addEventListener("pointerdown", press);
      renderer.setAnimationLoop(() => {
        update();
        draw();
      });
    },
    async square({ label, url, size, onPress }, parent) {
      const map = await new THREE.TextureLoader().loadAsync(url);
      const mesh = new THREE.Mesh(
        squareGeometry(THREE, size),
        new THREE.MeshBasicMaterial({ map }),
      );
      return add(Object.assign(mesh, { userData: { onPress } }), label, parent);
    },
    group: (label) => add(new THREE.Group(), label),
    ...MOVES,
  });
}
