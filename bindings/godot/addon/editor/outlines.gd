## Draws cameras, rooms, zones, tracks and orbits in the 2D and 3D editors, above the level.
@tool
extends MeshInstance3D

const COLOURS: Dictionary[String, Color] = {
	OrbitalConfiner = Color(0.45, 1.0, 0.5), OrbitalZone = Color(1.0, 0.5, 0.9), OrbitalTrackRig = Color(0.4, 0.9, 1.0)
}
const USUAL_COLOUR := Color(1.0, 0.79, 0.37)
## The layer of the editor's own gizmos, which no game camera sees.
const GIZMO_LAYER := 1 << 26

var lines_2d: Dictionary[Color, PackedVector3Array]
var lines_3d: Dictionary[Color, PackedVector3Array]


func _init() -> void:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.vertex_color_use_as_albedo = true
	material.no_depth_test = true
	material_override = material
	mesh = ImmediateMesh.new()
	layers = GIZMO_LAYER
	cast_shadow = SHADOW_CASTING_SETTING_OFF


## True if the 2D ones have changed. Drawing what is there already would keep the editor busy.
func update(parts: Array[Node]) -> bool:
	var flat: Dictionary[Color, PackedVector3Array]
	var spatial: Dictionary[Color, PackedVector3Array]
	for part: Node in parts:
		var host := part if part is Node2D or part is Node3D else part.get_parent()
		var is_flat := host is Node2D or host is OrbitalDirector2D
		var lines: PackedVector3Array = part.call("get_outline")
		if not lines.is_empty() and host.get("visible") != false:
			var colour: Color = COLOURS.get(part.get_class(), USUAL_COLOUR)
			var all := flat if is_flat else spatial
			all[colour] = all.get(colour, PackedVector3Array()) + lines
	if spatial != lines_3d:
		lines_3d = spatial
		draw_3d(mesh)
	var has_changed := flat != lines_2d
	lines_2d = flat
	return has_changed


func draw_3d(onto: ImmediateMesh) -> void:
	onto.clear_surfaces()
	for colour: Color in lines_3d:
		onto.surface_begin(Mesh.PRIMITIVE_LINES)
		onto.surface_set_color(colour)
		for point: Vector3 in lines_3d[colour]:
			onto.surface_add_vertex(point)
		onto.surface_end()


func draw_2d(overlay: Control) -> void:
	var to_screen := EditorInterface.get_editor_viewport_2d().global_canvas_transform
	for colour: Color in lines_2d:
		var points := PackedVector2Array()
		for point: Vector3 in lines_2d[colour]:
			points.append(to_screen * Vector2(point.x, point.y))
		overlay.draw_multiline(points, colour, 2)
