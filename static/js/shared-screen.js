import "./table/swaps.js";
import "./table/socket.js";
import "./table/awake.js";
import "./shared-screen/fitting.js";
