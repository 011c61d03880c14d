"""Tests the commands, the code and the links that the docs show."""

import re
import shutil

from testing.harness import BUILD, ROOT, CommandTest

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
# Commands that match are skipped here, since they build, install, measure for minutes or need other
# machines. CI or other tests run them.
ELSEWHERE = re.compile(r"scripts/(demo|test|download|bench-hosts|measure)|cmake |cpack |microbench"
                       r"| benchmarks |conda")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


class Docs(CommandTest):
    def test_the_commands_run(self):
        for name in ["maps", "scenarios", "scripts", "src/plugin", "src/apps/python"]:
            shutil.copytree(ROOT / name, self.folder / name)
        (self.folder / "build").symlink_to(BUILD)
        scripts = [block for page in PAGES if page.name != "long-runs.md"
                   for block in blocks(page, "sh") if not ELSEWHERE.search(block)]
        self.assertGreater(len(scripts), 10)
        for script in scripts:
            with self.subTest(script):
                self.shell(script)

    def test_the_library_page_shows_the_example_that_is_compiled(self):
        for language in ["cpp", "c"]:
            self.assertEqual(blocks(ROOT / "docs" / "library.md", language),
                             [(ROOT / "src" / "example" / f"game.{language}").read_text()])

    def test_each_link_leads_to_a_file_and_a_heading(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page.name}: {path}")
                if anchor:
                    headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
                    self.assertIn(anchor, [re.sub(r"[^\w-]", "", heading.replace(" ", "-"))
                                           for heading in headings], page.name)
