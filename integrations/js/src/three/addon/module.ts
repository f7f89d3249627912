// The module behind `Octree`. It is apart from the world's, so that a bundle with only the drop-in stays small.

import * as raw from "../../generated/addon/bindings.js";
import packed from "../../generated/addon/bytes.js";
import { connect } from "../../internal/load.js";

export { raw };
export const wire = connect(raw.initSync, packed);
