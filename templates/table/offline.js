// Shows our own page when the site cannot be reached. It caches nothing else, so no table is ever stale.

const PAGE = {{ url("offline")|tojson }};
const STYLES = {{ static("css/offline.css")|tojson }};
const CACHE = {{ ["offline", language(), asset_version()]|join(" ")|tojson }};
// iOS has cut short a download that a worker answered, so the browser fetches these by itself.
const DOWNLOADS = /\/(record\/download|hands\/\d+\/text)$/;

self.addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll([PAGE, STYLES])).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  const deleteOlder = (names) => Promise.all(names.filter((name) => name !== CACHE).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(deleteOlder));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const cached = request.mode === "navigate" ? PAGE : request.url.endsWith(STYLES) && STYLES;
  if (!cached || request.method !== "GET" || DOWNLOADS.test(new URL(request.url).pathname)) return;
  const standIn = () => caches.match(cached, { ignoreVary: true });
  // A proxy answers 502 or 504 when it cannot reach the site.
  event.respondWith(fetch(request).then((answer) => ([502, 504].includes(answer.status) ? standIn() : answer), standIn));
});
