"""Building a Markdown post with Jekyll, Debian's old Hugo, and the Hugo that NEW_HUGO names."""

import os
import shutil
import subprocess

import pytest
from bs4 import BeautifulSoup

HUGO = (
    "content/p",
    "layouts/_default/single.html",
    '{{template "_internal/opengraph.html" .}}{{.Content}}',
)
JEKYLL = "p", "_layouts/page.html", '<html lang="{{page.lang}}">{% seo %}{{content}}</html>'
each_builder = pytest.mark.parametrize("builder", ["hugo", "new hugo", "jekyll"])


def built(builder, post, site, template=None):
    """The post's page. The whole site is then in `site/out`."""
    program = os.environ.get("NEW_HUGO", "") if builder == "new hugo" else builder
    if not shutil.which(program):
        pytest.skip(f"no {builder}: see docs/developing.md")
    content, layout, usual = JEKYLL if builder == "jekyll" else HUGO
    shutil.copytree(post, site / content)
    (site / layout).parent.mkdir(parents=True)
    (site / layout).write_text(template or usual)
    (site / "config.toml").write_text('baseURL = "https://example.org/"')
    (site / "_config.yml").write_text("url: https://example.org\nplugins: [jekyll-seo-tag]")
    for page in (site / content).glob("*.md"):  # the Jekyll 3 of GitHub Pages ignores this line
        page.write_text(page.read_text("utf-8").replace("render_with_liquid: false\n", ""), "utf-8")
    command = [program, *["build"] * (builder == "jekyll"), "-d", "out"]
    done = subprocess.run(command, cwd=site, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    page = site / "out/p/index.html"
    return BeautifulSoup(page.read_text("utf-8") if page.exists() else "", "html.parser")
