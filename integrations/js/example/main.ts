// The page: a renderer, a walk, and the ways to open another one.

import { NeutralToneMapping, PerspectiveCamera, PMREMGenerator, Timer, WebGLRenderer } from "three";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";

import { buildGallery } from "./gallery.js";
import { disposeModel, type Model, Walk } from "./walk.js";

const input = (id: string) => document.getElementById(id) as HTMLInputElement;
const [status, picker, scale, lines] = [
  document.getElementById("status")!,
  input("file"),
  input("scale"),
  input("lines"),
];

const renderer = new WebGLRenderer({ antialias: true });
renderer.toneMapping = NeutralToneMapping;
document.body.prepend(renderer.domElement);
// Light from all round, which reaches every room of any model.
const environment = new PMREMGenerator(renderer).fromScene(new RoomEnvironment(), 0.04).texture;
const camera = new PerspectiveCamera(70, 1, 0.05, 2000);
const loader = new GLTFLoader()
  .setMeshoptDecoder(MeshoptDecoder)
  .setDRACOLoader(new DRACOLoader())
  .setKTX2Loader(new KTX2Loader().detectSupport(renderer));

let walk: Walk | undefined;
let latestFile: File | undefined;

/** If the model can't be walked, this throws, and the old walk goes on. */
function enter(model: Model, chosenScale?: number): void {
  const next = new Walk(model, camera, renderer.domElement, chosenScale);
  walk?.dispose();
  if (walk && walk.model !== model) disposeModel(walk.model);
  walk = next;
  Object.assign(walk.scene, { environment, environmentIntensity: 0.85 });
  walk.controls.addEventListener("lock", () => document.body.classList.add("playing"));
  walk.controls.addEventListener("unlock", () => document.body.classList.remove("playing"));
  document.body.classList.remove("playing");
  scale.value = String(model.scene.scale.x);
  status.textContent = [model.name, ...walk.notes].join(". ");
}

function complain(name: string, error: unknown): void {
  status.textContent = `${name} can't be opened: ${error instanceof Error ? error.message : String(error)}`;
}

async function open(file: File | undefined): Promise<void> {
  if (!file) return;
  [latestFile, status.textContent] = [file, `Loading ${file.name}…`];
  try {
    const bytes = await file.arrayBuffer();
    if (new TextDecoder().decode(bytes.slice(0, 4)) !== "glTF")
      throw new Error("it isn't a GLB, which is glTF in one file");
    const { scene, animations } = await loader.parseAsync(bytes, "");
    if (file === latestFile) enter({ name: file.name, scene, animations });
  } catch (error) {
    complain(file.name, error);
  }
}

function resize(): void {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}

addEventListener("resize", resize);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  void open(event.dataTransfer?.files[0]);
});
picker.addEventListener("change", () => void open(picker.files?.[0]));
scale.addEventListener("change", () => {
  try {
    if (walk) enter(walk.model, scale.valueAsNumber);
  } catch (error) {
    complain("That scale", error);
  }
});
// A field that kept the focus would take the keys.
addEventListener("change", (event) => (event.target as HTMLElement).blur());

resize();
enter(buildGallery());
const timer = new Timer();
renderer.setAnimationLoop(() => {
  if (!walk) return;
  walk.showsLines = lines.checked;
  walk.update(timer.update().getDelta());
  renderer.render(walk.scene, camera);
});

// For your browser's console, and for the tests.
Object.defineProperty(window, "walk", { get: () => walk });
