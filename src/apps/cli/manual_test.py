import re

from testing.harness import BUILD, CommandTest


class Manual(CommandTest):
    def complete(self, *words):
        typed = " ".join(f"'{word}'" for word in ["gridpath", *words])
        return self.shell(f"""set +e; source '{BUILD}/gridpath.bash'
            COMP_WORDS=({typed}); COMP_CWORD={len(words)}
            _gridpath gridpath "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"
            echo "${{COMPREPLY[@]}}" """).split()

    def test_completion_knows_commands_options_and_values(self):
        self.assertEqual(self.complete("s"), ["solve", "sight", "simulate"])
        self.assertEqual(self.complete("generate", "q"), ["queries"])
        self.assertEqual(self.complete("generate", "map", "--kind", "r"), ["random", "rooms"])
        self.assertEqual(self.complete("solve", "bench", "--sm"), ["--smooth"])
        self.assertEqual(self.complete("bench", "-a", "jp"), ["jps", "jps-plus"])

    def test_completion_leaves_files_to_the_shell(self):
        self.assertEqual(self.complete("solve", ""), [])
        self.assertEqual(self.complete("solve", "-o", ""), [])

    def test_the_man_page_has_every_option_of_the_help(self):
        page = self.shell(f"MANWIDTH=200 man --warnings -l '{BUILD}/gridpath.1' 2>&1")
        self.assertNotIn("warning:", page)
        for command in ["solve", "bench", "simulate", "compare", "generate map"]:
            for flag in re.findall(r"--[a-z-]+", self.gridpath(*command.split(), "--help").stdout):
                self.assertIn(flag, page)
