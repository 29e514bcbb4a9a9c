"""Measures the bytes that Chromium receives from a real server, headers included."""

import tempfile

from playwright.sync_api import sync_playwright

from tests.browser.table import Table, launch
from tests.servers import Site

# Playwright can hang when asked for the size of a service worker's request, so this script makes
# the same requests from the page.
AS_THE_WORKER_WOULD = """async () => {
  const read = async (address) => (await fetch(address)).text();
  const script = await read(document.documentElement.dataset.worker);
  for (const [, address] of script.matchAll(/(?:PAGE|STYLES) = "(.*)"/g)) await read(address);
}"""


def wire_bytes(request):
    sizes = request.sizes()
    return sizes["responseHeadersSize"] + sizes["responseBodySize"]


def measure(browser, url):
    page = browser.new_page(reduced_motion="reduce", service_workers="block")
    requests = []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(url, wait_until="networkidle")
    page.evaluate(AS_THE_WORKER_WOULD)
    table = Table(page)
    page.get_by_label("To 100", exact=True).check()
    table.play(lambda: table.press("#play"))
    page.wait_for_timeout(500)
    first_visit = sum(map(wire_bytes, requests))
    print(f"first visit to a dealt hand: {first_visit:,} bytes in {len(requests)} requests")

    table.play_until("game-over")
    moves = [request for request in requests if request.url.endswith("/move")]
    bodies = [request.sizes()["responseBodySize"] for request in moves]
    print(f"largest answer of {len(moves)} moves: {max(bodies):,} bytes compressed", end=", ")
    print(f"{max(map(wire_bytes, moves)):,} with headers")
    print(f"requests to other hosts: {sum(not each.url.startswith(url) for each in requests)}")
    print(f"console errors: {len(table.errors)}")


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = Site(folder)
        try:
            measure(launch(playwright), site.start())
        finally:
            site.kill()


if __name__ == "__main__":
    main()
