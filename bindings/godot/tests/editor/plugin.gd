## Tries the demo's scenes in the editor, and quits. With `-- FOLDER`, it saves pictures there.
@tool
extends EditorPlugin

var quiet_frames := 0


# Finding a new extension reloads the scripts, which would cancel a function that was waiting.
func _process(_delta: float) -> void:
	var files := EditorInterface.get_resource_filesystem()
	var busy := files.is_scanning() or not ResourceLoader.exists("res://addons/orbital/icons/rule.svg")
	quiet_frames = 0 if busy else quiet_frames + 1
	if quiet_frames == 60:
		set_process(false)
		run.call_deferred()


func run() -> void:
	await third_person()
	await platformer()
	await help()
	print("The editor tests ran.")
	get_tree().quit()


func frames(count: int) -> void:
	for i in count:
		await get_tree().process_frame


func expect(holds: bool, what: String) -> void:
	if not holds:
		push_error("Expected: " + what)


func picture(title: String) -> void:
	for folder in OS.get_cmdline_user_args():
		await frames(5)
		EditorInterface.get_editor_viewport_3d().get_camera_3d().look_at_from_position(Vector3(5, 4, 7), Vector3(0, 1.5, 3.5))
		EditorInterface.get_editor_viewport_3d().get_camera_3d().force_update_transform()
		RenderingServer.force_draw()
		get_viewport().get_texture().get_image().save_png(folder.path_join("godot-%s.png" % title))


func open(path: String, screen: String) -> Node:
	EditorInterface.open_scene_from_path(path)
	EditorInterface.set_main_screen_editor(screen)
	await frames(10)
	return EditorInterface.get_edited_scene_root()


func select(node: Node) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	await frames(10)


## The tooltips of the warning signs in the scene dock.
func warnings() -> String:
	var found := ""
	for tree: Tree in EditorInterface.get_base_control().find_children("*", "Tree", true, false):
		var item := tree.get_root() if tree.get_parent().get_class() == "SceneTreeEditor" else null
		while item and tree.is_visible_in_tree():
			for i in item.get_button_count(0):
				if "configuration warning" in item.get_button_tooltip_text(0, i):
					found += item.get_button_tooltip_text(0, i)
			item = item.get_next_in_tree()
	return found


func third_person() -> void:
	var scene := await open("res://third_person/third_person.tscn", "3D")
	var head: Vector3 = scene.get_node("Hero/Head").global_position
	var camera: Node3D = scene.get_node("OrbitCamera")
	var orbit := camera.get_node("Orbit")
	var ours := editor_plugin()
	expect(warnings() == "", "no warning, not: " + warnings())
	var saved := as_saved(scene)
	await select(orbit)
	expect(is_equal_approx(ours.viewfinder.lens.position.distance_to(head), orbit.distance), "the viewfinder stands where it will")
	expect(ours.outlines.mesh.get_aabb().grow(0.01).has_point(ours.viewfinder.lens.position), "its outline")
	await picture("inspector")

	await select(scene.get_node("PlazaCamera"))
	expect(ours.viewfinder.lens.position.is_equal_approx(Vector3(-8, 6, -7)), "the viewfinder shows the selected one")
	await picture("zones")
	var rig := OrbitalFollowRig.new()
	rig.target = scene.get_node("Hero")
	scene.get_node("PlazaCamera").add_child(rig)
	await frames(5)
	rig.free()
	expect(as_saved(scene) == saved, "neither selecting nor a rig changes what is saved")
	orbit.target = null
	await get_tree().create_timer(1).timeout
	await frames(5)
	expect("It has no target" in warnings(), "a warning for a missing target")
	await picture("warning")
	await add_and_undo(scene, ["Camera3D", "OrbitCamera", "PlazaCamera"])


func editor_plugin() -> Node:
	return get_tree().root.find_children("*", "OrbitalEditorPlugin", true, false)[0].get_child(0)


func as_saved(scene: Node) -> String:
	var packed := PackedScene.new()
	packed.pack(scene)
	return var_to_str(packed._bundled.variants.filter(func(value): return value is not Object))


## Takes the scene's cameras out, and has the editor's action add one.
func add_and_undo(scene: Node, cameras: Array) -> void:
	for camera: String in cameras:
		scene.get_node(camera).free()
	var count := scene.get_child_count()
	await select(scene.get_node("Hero"))
	editor_plugin().viewfinder.add_button.pressed.emit()
	await get_tree().create_timer(1).timeout
	await frames(5)
	expect(scene.get_child(-1).is_live() and warnings() == "", "a camera that works, not: " + warnings())
	var undo := get_undo_redo()
	undo.get_history_undo_redo(undo.get_object_history_id(scene)).undo()
	expect(scene.get_child_count() == count, "one step to undo it")


func platformer() -> void:
	var scene := await open("res://platformer/platformer.tscn", "2D")
	await select(scene.get_node("SideCamera/Composer"))
	expect(warnings() == "", "no warning, not: " + warnings())
	var eye: Vector3 = scene.get_node("SideCamera").get_picture().transform.origin
	expect(Vector2(eye.x, eye.y).is_equal_approx(Vector2(480, 510)), "the picture is confined")
	expect(scene.get_node("SideCamera/Confiner").get_outline().size() == 16, "the outlines of two rooms")
	await picture("inspector-2d")
	await add_and_undo(scene, ["Camera2D", "SideCamera"])


func help() -> void:
	EditorInterface.get_script_editor().goto_help("class_name:OrbitalDynamicOrbit")
	await frames(30)
	var pages := ""
	for page: RichTextLabel in EditorInterface.get_script_editor().find_children("*", "RichTextLabel", true, false):
		pages += page.get_parsed_text()
	expect("angle above the target" in pages, "a help page with the table's words")
	expect("three rings to make" in pages, "and with what the class is for")
	await picture("help")
