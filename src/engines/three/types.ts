/** Each class sets a flag such as `isMesh`, which a minifier leaves alone. The most specific come first. */
export const TYPES = `InstancedMesh SkinnedMesh BatchedMesh Mesh LineSegments LineLoop Line Points
  Sprite Scene Group Bone LOD PerspectiveCamera OrthographicCamera Camera AmbientLight
  DirectionalLight HemisphereLight PointLight RectAreaLight SpotLight Light Object3D`.split(/\s+/);
