"""Building a page in Chromium, for sites that are empty without their scripts.

The browser has no network of its own. Each request that a page makes is answered through the
source's client, so the address guard, robots.txt, the limits and the cookies' scope hold for it.
"""

from gleanery.crawler.browser.chromium import Browser, find_chromium, launched

__all__ = ["Browser", "find_chromium", "launched"]
