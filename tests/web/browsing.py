"""Driving the app in a browser."""

from gleanery.web.responses import link


def expect(locator):
    from playwright import sync_api

    sync_api.expect.set_options(timeout=30_000)
    return sync_api.expect(locator)


def visit(tab, client, path, **parameters):
    tab.goto(str(client.base_url.join(link(path, **parameters))))
