import "./table/swaps.js";
import "./table/socket.js";
import "./table/awake.js";
