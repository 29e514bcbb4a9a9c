// The service worker, which shows our offline page when the site cannot be reached. It caches only
// that page and its stylesheet, so a player never sees an out-of-date game.

const PAGE = {{ url("offline")|tojson }};
const STYLES = {{ static("css/offline.css")|tojson }};
const CACHE = {{ ["offline", language(), asset_version()]|join(" ")|tojson }};
// iOS has truncated downloads that a service worker handled, so these are left to the browser.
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
  const fromCache = () => caches.match(cached, { ignoreVary: true });
  // A proxy answers 502 or 504 when it cannot reach the site.
  event.respondWith(fetch(request).then((response) => ([502, 504].includes(response.status) ? fromCache() : response), fromCache));
});
