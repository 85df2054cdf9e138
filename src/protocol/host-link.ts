/** The WebSocket close code of a host that is going away for good. */
export const HOST_STOPPED_CLOSE_CODE = 1001;
