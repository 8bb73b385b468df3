"""Compares the shared library's ABI with the recorded one, or records it.

What a program can rely on is the soname, the names that the library exports, and the types that the
public headers give them. Those are compiled into a probe, which libabigail reads. So the record
holds no private type, and does hold those that no signature mentions, such as flags and payloads.
"""

import argparse
import lzma
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent
RECORD = ROOT / "tests/abi/x86_64.abi.xz"


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def probe_source(library: Path, include: Path) -> str:
    """A variable for each export and each type. An export that no header declares is an error."""
    headers = sorted(include.rglob("*.h"))
    text = "".join(header.read_text() for header in headers)
    types = re.findall(r"^(?:typedef )?(struct|union|enum) (trf_\w+) \{", text, re.MULTILINE)
    exports = output_of("nm", "--dynamic", "--defined-only", "--just-symbols", library).split()
    return "\n".join(
        [f'#include "{header}"' for header in headers]
        + [f"__typeof__({name}) *f_{name};" for name in exports]
        + [f"{kind} {name} *t_{name};" for kind, name in types]
    )


def read_abi(library: Path, include: Path, folder: Path) -> str:
    source, probe = folder / "probe.c", folder / "probe.so"
    source.write_text(probe_source(library, include))
    (soname,) = re.findall(r"SONAME +(\S+)", output_of("objdump", "--private-headers", library))
    output_of("gcc", "-g", "-shared", f"-Wl,-soname,{soname}", f"-I{include}", source, "-o", probe)
    leave_out = ["--no-corpus-path", "--no-comp-dir-path", "--no-show-locs", "--no-elf-needed"]
    return output_of("abidw", *leave_out, "--short-locs", "--type-id-style", "hash", probe)


def open_ended_structs(include: Path) -> set[str]:
    """Those that only the library allocates, whose comments say that fields may be added."""
    text = "".join(header.read_text() for header in include.rglob("*.h"))
    return set(re.findall(r"Fields may be added\.\s+\*/\n(?:typedef )?struct (trf_\w+)", text))


def growing_structs(abi: ElementTree.Element, include: Path) -> dict[str, ElementTree.Element]:
    open_ended = open_ended_structs(include)
    return {
        struct.attrib["name"]: struct
        for struct in abi.iter("class-decl")
        if struct.find("data-member[1]/var-decl[@name='struct_size']") is not None
        or struct.attrib["name"] in open_ended
    }


def cut_growth(abi: ElementTree.Element, record: ElementTree.Element, include: Path) -> None:
    """Cuts each struct that may grow back to its recorded size, as an old program passes it.

    abidiff can be told to overlook such growth, but then overlooks the struct's other changes too.
    """
    recorded = growing_structs(record, include)
    for name, struct in growing_structs(abi, include).items():
        size = int(recorded.get(name, struct).attrib["size-in-bits"])
        if int(struct.attrib["size-in-bits"]) > size:
            struct.set("size-in-bits", str(size))
            for member in struct.findall("data-member"):
                if int(member.attrib["layout-offset-in-bits"]) >= size:
                    struct.remove(member)


def keeps_recorded_abi(abi: str, include: Path, folder: Path) -> bool:
    recorded, current = folder / "recorded.abi", folder / "current.abi"
    recorded.write_bytes(lzma.decompress(RECORD.read_bytes()))
    tree = ElementTree.fromstring(abi)
    cut_growth(tree, ElementTree.parse(recorded).getroot(), include)
    current.write_text(ElementTree.tostring(tree, encoding="unicode").replace('"', "'"))
    compare: list[str | Path] = ["abidiff", "--no-default-suppression", "--no-added-syms"]
    return subprocess.run([*compare, recorded, current], check=False).returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["check", "record"])
    parser.add_argument("library", type=Path)
    parser.add_argument("--include", type=Path, default=ROOT / "include")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        abi = read_abi(arguments.library, arguments.include.resolve(), Path(folder))
        if arguments.action == "record":
            RECORD.write_bytes(lzma.compress(abi.encode()))
        elif not keeps_recorded_abi(abi, arguments.include, Path(folder)):
            print("The ABI is broken. f_NAME stands for a function, and t_NAME for a type.")
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
