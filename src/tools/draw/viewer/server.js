// This is the transport of a page that gridpath view serves.

const STATUS_CANCELLED = 409;
const SERVER_GONE =
  "gridpath view does not answer; it may have been ended. Download map still saves your edits.";

/** @type {Transport} The path is relative to the page's address, which has the token. */
async function callServer(path, body) {
  const response = await fetch(path, {method: "POST", body: JSON.stringify(body)}).catch(
    () => Promise.reject(new Error(SERVER_GONE)));
  if (!response.ok && response.status !== STATUS_CANCELLED) {
    throw new Error(await response.text());
  }
  return response.ok ? response.json() : null;
}
