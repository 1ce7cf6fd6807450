"""OpenUSD must see through each .usda file in a folder what Orbital does."""

import sys
from pathlib import Path

from pixels import HEIGHT, WIDTH, Point, check_cut, check_pixels
from pxr import Gf, Usd, UsdGeom


def check(path: Path, up: str, metres: float) -> Gf.Camera:
    stage = Usd.Stage.Open(str(path))
    camera = UsdGeom.Camera(stage.GetDefaultPrim())

    def project(frame: float, point: Point) -> tuple[float, float]:
        frustum = camera.GetCamera(frame).frustum
        matrix = frustum.ComputeViewMatrix() * frustum.ComputeProjectionMatrix()
        x, y, z = matrix.Transform(Gf.Vec3d(*point))
        assert abs(z) < 1, "the point is clipped"
        return (1 + x) * WIDTH / 2, (1 - y) * HEIGHT / 2

    assert (UsdGeom.GetStageUpAxis(stage), UsdGeom.GetStageMetersPerUnit(stage)) == (up, metres)
    assert (stage.GetTimeCodesPerSecond(), stage.GetEndTimeCode()) == (24, 48)
    check_pixels(path, project)
    check_cut(path, project, 24)
    return camera.GetCamera(12)


print("checked: OpenUSD", ".".join(map(str, Usd.GetVersion()[1:])))
check(Path(sys.argv[1], "plain.usda"), "Z", 1)
lens = check(Path(sys.argv[1], "physical.usda"), "Y", 0.01)
assert abs(lens.focalLength - 35) < 1e-4 and (lens.focusDistance, lens.fStop) == (500, 2)
