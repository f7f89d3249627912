// The module behind `World`.

import * as raw from "../generated/world/bindings.js";
import packed from "../generated/world/bytes.js";
import { connect } from "./load.js";

export { raw };
export const wire = connect(raw.initSync, packed);
