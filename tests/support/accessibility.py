"""What axe-core finds on the page as it stands."""

from tests.support.postgres import lacking
from tests.support.server import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"


def serious_faults(visitor):
    """In the light and then in the dark, where only the colours differ."""
    if not AXE.exists():
        lacking("axe-core is not installed: run `npm ci`.")
    page, faults = visitor.page, []
    # Something that is still fading in would be judged too faint.
    page.emulate_media(reduced_motion="reduce")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    for scheme, rules in (("light", {}), ("dark", {"runOnly": ["color-contrast"]})):
        page.emulate_media(color_scheme=scheme)
        options = rules | {"resultTypes": ["violations"], "preload": False}
        faults += [
            f"{scheme}: {violation['id']} at {node['target'][0]}"
            for violation in page.evaluate("async (options) => (await axe.run(options)).violations", options)
            for node in violation["nodes"]
            if node["impact"] in ("serious", "critical")
        ]
    return faults + ([] if visitor.fits() else ["wider than the screen"])
