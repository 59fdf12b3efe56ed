/** The script of a file that `--to html` wrote. */

import { View } from "./view.js";

new View(document.querySelector(".view") as Element).choose();
