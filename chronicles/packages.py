from importlib import import_module
from pathlib import Path
from types import ModuleType


def import_each(module_name: str) -> dict[str, ModuleType]:
    """Every package's module of that name, by the package's name."""
    root = Path(__file__).parent
    packages = [path.parent.relative_to(root) for path in root.glob(f"*/**/{module_name}.py")]
    return {
        package.name: import_module(".".join(["chronicles", *package.parts, module_name]))
        for package in sorted(packages)
    }
