// Between settings as JavaScript has them and the module's draft of them, which names the floats itself.

import { OctostepError } from "../error.js";
import type { Vector } from "../geometry.js";
import type { Settings, SettingsChange, SurfaceFeel } from "../settings.js";
import {
  checkKeys,
  checkObject,
  checkVector,
  finite,
  indexIn,
  layerBits,
  list,
  refuse,
  whole,
  wholes,
} from "./check.js";
import { raw, wire } from "./module.js";
import type { Registry } from "./registry.js";
import { LAST_TAG } from "./shapes.js";

type Fields = Record<string, unknown>;

const PRESETS = ["default", "walking"] as const;
const SLOPE_SPEEDS = ["horizontal", "alongSurface"] as const;
const OPTIONAL_GROUPS = ["wallJump", "mantle"];

let paths: string[][] | undefined;

/** For each float, its name, or its group's name and its own. */
function floatPaths(): string[][] {
  return (paths ??= raw.Draft.names()
    .split(" ")
    .map((name) => name.split(".")));
}

/** All that a draft holds. An optional group that is off is `null`. */
export function readDraft<V extends Vector, O>(draft: raw.Draft, registry: Registry<V, O>): Settings<V, O> {
  const fields: Fields = {};
  const floats = draft.numbers();
  floatPaths().forEach(([name, part], index) => {
    const value = shortest(floats[index]);
    fields[name] = part ? { ...(fields[name] as Fields), [part]: value } : value;
  });
  const rest = readTheRest(draft, registry);
  for (const group of OPTIONAL_GROUPS) rest[group] &&= fields[group];
  Object.values(Object.assign(fields, rest)).forEach(Object.freeze);
  return fields as unknown as Settings<V, O>;
}

/** All but the floats. An optional group that is on is empty. */
function readTheRest<V extends Vector, O>(draft: raw.Draft, registry: Registry<V, O>): Fields {
  const fields: Fields = {};
  draft.choices();
  const [layers, blockedBy, mass, slopeSpeed, airJumps, ...areOn] = wire.start().numbers;
  OPTIONAL_GROUPS.forEach((group, index) => (fields[group] = areOn[index] ? {} : null));
  Object.assign(fields, { layers, blockedBy, airJumps, slopeSpeed: SLOPE_SPEEDS[slopeSpeed] });
  fields.mass = Number.isNaN(mass) ? null : shortest(mass);
  fields.ignoredTags = [...draft.ignored_tags()];
  fields.ignoredColliders = Array.from(draft.ignored_colliders(), (id) => registry.find(id));
  const records = draft.surfaces();
  fields.surfaces = Array.from({ length: records.length / 4 }, (_, index) => {
    const [isCollider, id, grip, speedFactor] = records.subarray(4 * index);
    const which = isCollider ? { collider: registry.find(id) } : { tag: id };
    return Object.freeze({ ...which, grip: shortest(grip), speedFactor: shortest(speedFactor) });
  });
  return fields;
}

/** The shortest decimal that is the same 32-bit float, so that 0.3 comes back as 0.3. */
function shortest(float: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const rounded = Number(float.toPrecision(digits));
    if (Math.fround(rounded) === float) return rounded;
  }
  return float;
}

/** Gives `use` a draft of the settings in `base`, or else the defaults, with `change` made to them. */
export function withDraft<V extends Vector, O, T>(
  base: raw.Character | undefined,
  change: SettingsChange<V, O>,
  registry: Registry<V, O>,
  use: (draft: raw.Draft) => T,
): T {
  checkObject(change, "settings");
  const { preset, ...fields } = change;
  const isWalking = preset !== undefined && indexIn(PRESETS, preset, "preset") === 1;
  const draft = isWalking
    ? raw.Draft.walking()
    : ((preset ? undefined : base?.draft()) ?? raw.Draft.standard());
  try {
    const old = readTheRest(draft, registry);
    checkKeys(fields, [...new Set([...floatPaths().map(([name]) => name), ...Object.keys(old)])], "settings");
    const given = Object.entries(fields).filter(([, value]) => value !== undefined);
    writeFloats(draft, Object.fromEntries(given));
    writeTheRest(draft, { ...old, ...Object.fromEntries(given) } as unknown as Settings<V, O>, registry);
    return use(draft);
  } catch (error) {
    throw inCamelCase(error);
  } finally {
    draft.free();
  }
}

function writeFloats(draft: raw.Draft, change: Fields): void {
  const [floats, paths] = [draft.numbers(), floatPaths()];
  paths.forEach(([name, part], index) => {
    const given = change[name];
    if (given === undefined || (given === null && OPTIONAL_GROUPS.includes(name))) return;
    if (name === "up") {
      checkVector(given as Vector, name);
    } else if (part) {
      const parts = paths.filter(([group]) => group === name).map(([, part]) => part);
      checkKeys(given as Fields, parts, name);
    }
    const value = part ? (given as Fields)[part] : given;
    if (typeof value === "number") floats[index] = value;
    else if (value !== undefined) refuse(paths[index].join("."), "a number", value);
  });
  draft.set_numbers(floats);
}

function writeTheRest<V extends Vector, O>(
  draft: raw.Draft,
  settings: Settings<V, O>,
  registry: Registry<V, O>,
): void {
  const { layers, blockedBy, mass, slopeSpeed, airJumps, wallJump, mantle } = settings;
  wire.start().put(layerBits(layers, "layers")).put(layerBits(blockedBy, "blockedBy"));
  wire.put(mass === null ? NaN : finite(mass, "mass")).put(indexIn(SLOPE_SPEEDS, slopeSpeed, "slopeSpeed"));
  wire
    .put(whole(airJumps, "airJumps", 0, 255))
    .put(wallJump ? 1 : 0)
    .put(mantle ? 1 : 0);
  draft.set_choices();

  const toRecord = (surface: SurfaceFeel<V, O>) => {
    checkKeys(surface, ["tag", "collider", "grip", "speedFactor"], "a surface");
    const which =
      "collider" in surface
        ? [1, registry.idOf(surface.collider, "a surface's collider")]
        : [0, whole(surface.tag, "a surface's tag", 0, LAST_TAG)];
    return [...which, finite(surface.grip ?? 1, "grip"), finite(surface.speedFactor ?? 1, "speedFactor")];
  };
  const ignored = list(settings.ignoredColliders, "ignoredColliders");
  draft.set_lists(
    Uint16Array.from(wholes(settings.ignoredTags, "ignoredTags", 0, LAST_TAG)),
    Float64Array.from(ignored, (collider) => registry.idOf(collider, "each of ignoredColliders")),
    Float64Array.from(list(settings.surfaces, "surfaces").flatMap(toRecord)),
  );
}

/** The libraries call a setting by its name in Rust. */
function inCamelCase(error: unknown): unknown {
  if (!(error instanceof OctostepError && error.code === "invalid-setting")) return error;
  const message = error.message.replace(/^search\./, "mantle.");
  return new OctostepError(
    error.code,
    message.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase()),
  );
}
