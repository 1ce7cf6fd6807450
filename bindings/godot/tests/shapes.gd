## Zones and rooms that are given as collision shapes. Runs at 60 frames a second.
extends "case.gd"


func test_a_zone_is_given_as_shapes() -> void:
	var hero := add(scene, "Node3D")
	var area := add(scene, "Area3D", {position = Vector3(10, 0, 0)})
	add_shape(area, Vector3.ZERO, Vector3(4, 4, 4))
	var ball := add(scene, "CollisionShape3D", {shape = SphereShape3D.new(), position = Vector3(0, 9, 0)})
	ball.shape.radius = 2
	var usual := add_follower(hero, {priority = 1})
	var special := add(scene, "OrbitalCamera3D")
	add(special, "OrbitalZone", {target = hero, volumes = [area, ball], margin = 0.0})
	add_director()
	var places := {
		Vector3(7.9, 0, 0): usual,
		Vector3(8.1, 1.9, 1.9): special,
		Vector3(1.5, 10.5, 0): usual,
		Vector3(0, 10.9, 0): special,
	}
	for place: Vector3 in places:
		hero.position = place
		await frames(3)
		same(director.get_live_camera(), places[place], "the camera at %s" % place)


func live_soon(camera: Node, when: String) -> void:
	await frames(3)
	same(director.get_live_camera(), camera, "the camera " + when)


func test_a_zone_follows_its_shapes() -> void:
	var hero := add(scene, "Node3D")
	var area := add(scene, "Area3D", {position = Vector3(10, 0, 0)})
	var box := add_shape(area, Vector3.ZERO, Vector3(4, 4, 4))
	var usual := add_follower(hero, {priority = 1})
	var special := add(scene, "OrbitalCamera3D")
	add(special, "OrbitalZone", {target = hero, volumes = [area]})
	add_director()
	await live_soon(usual, "at first")
	area.position.x = 1
	await live_soon(special, "once the area has moved over him")
	area.position.x = 2.3
	await live_soon(special, "while he is in its margin")
	box.shape.size.x = 1
	await live_soon(usual, "once the box has shrunk")
	box.shape = SphereShape3D.new()
	box.shape.radius = 3
	await live_soon(special, "once it is a large sphere")
	box.shape.radius = 1
	await live_soon(usual, "once that has shrunk")
	add_shape(area, Vector3(-2, 0, 0), Vector3.ONE)
	await live_soon(special, "once the area has a second shape")
	scene.remove_child(area)
	await live_soon(usual, "once the area has gone")
	said("volumes has an item that is empty, was freed, or is not in the tree")
	scene.add_child(area)
	await live_soon(special, "once it is back")
	area.free()
	await live_soon(usual, "once it is freed")


func confine_to(rooms: Array, hero: Node, halflife := 0.0) -> void:
	var camera := add(scene, "OrbitalCamera2D")
	add(camera, "OrbitalPositionComposer", {target = hero})
	add(camera, "OrbitalConfiner", {rooms = rooms, halflife = halflife})
	add_director({}, scene, "2D")
	await frames(2)


func test_the_picture_keeps_to_a_room_that_moves_and_shrinks() -> void:
	var room := add_rect(scene, Rect2(0, 0, 2000, 600))
	await confine_to([room], add(scene, "Node2D", {position = Vector2(100, 590)}))
	for frame in range(1, 20):
		room.position.x += 3
		room.shape.size.y -= 1
		await frames()
		near(real.position, Vector2(480 + 3 * frame, 330 - frame / 2.0), "in the corner", 0.01)
	var last: Vector2 = real.position
	room.position.x = NAN
	await frames(3)
	near(real.position, last, "while the room is at NaN", 0.01)
	said("rooms has a shape that is not finite")


func test_a_room_that_moves_does_not_cut_an_easing_short() -> void:
	var rooms := [add_rect(scene, Rect2(0, 0, 960, 540)), add_rect(scene, Rect2(960, 0, 960, 540))]
	var lift := add_rect(scene, Rect2(0, 5000, 960, 540))
	var hero := add(scene, "Node2D", {position = Vector2(950, 270)})
	await confine_to(rooms + [lift], hero, 0.5)
	hero.position.x = 970
	for frame in 30:
		lift.position.y += 1
		await frames()
	near(real.position.x, 960.0, "half way after a half-life", 20)


func zone_holds(kind: String, volume: Node, places: Dictionary) -> void:
	var hero := add(scene, "Node" + kind)
	var usual := add(scene, "OrbitalCamera" + kind, {priority = 1})
	var special := add(scene, "OrbitalCamera" + kind, {target = hero})
	add(special, "OrbitalZone", {volumes = [volume], margin = 0.0})
	if not director:
		add_director({}, scene, kind)
	for place: Variant in places:
		hero.position = place
		await live_soon(special if places[place] else usual, "at %s" % place)
	usual.free()
	special.free()


func test_a_zone_has_the_shape_of_its_area_in_3d() -> void:
	var corridor := add_shape(add(scene, "Area3D", {rotation = Vector3(0, PI / 4, 0)}), Vector3.ZERO, Vector3(20, 4, 2))
	await zone_holds("3D", corridor, {Vector3(6.5, 0, 6.5): false, Vector3(6.5, 0, -6.5): true})
	corridor.disabled = true
	await zone_holds("3D", corridor, {Vector3.ZERO: false})
	var corners := PackedVector2Array([Vector2.ZERO, Vector2(9, 0), Vector2(0, 9)])
	var yard := add(scene, "CollisionPolygon3D", {polygon = corners, depth = 4.0, rotation = Vector3(PI / 2, 0, 0)})
	await zone_holds("3D", yard, {Vector3(2, 1, 2): true, Vector3(6, 1, 6): false, Vector3(2, 3, 2): false, Vector3(2, -1, 2): true})


func test_a_zone_has_the_shape_of_its_area_in_2d() -> void:
	var ell := PackedVector2Array([Vector2.ZERO, Vector2(90, 0), Vector2(90, 30), Vector2(30, 30), Vector2(30, 90), Vector2(0, 90)])
	var area := add(scene, "Area2D", {position = Vector2(100, 0)})
	add(area, "CollisionPolygon2D", {polygon = ell})
	await zone_holds("2D", area, {Vector2(110, 80): true, Vector2(160, 60): false})
	var plank := add_rect(scene, Rect2(-100, -10, 200, 20))
	plank.rotation = PI / 4
	await zone_holds("2D", plank, {Vector2(60, 60): true, Vector2(60, -60): false})
	plank.rotation = 0
	plank.shape = CapsuleShape2D.new()
	await zone_holds("2D", plank, {Vector2(0, 14): true, Vector2(9, 14): false})


func test_limits_come_from_tiles_or_from_four_numbers() -> void:
	var tiles := add(scene, "TileMapLayer", {tile_set = TileSet.new(), position = Vector2(100, 0), scale = Vector2(2, 2)})
	tiles.set_cell(Vector2i(-10, 0), 0, Vector2i.ZERO)
	tiles.set_cell(Vector2i(59, 39), 0, Vector2i.ZERO)
	var hero := add(scene, "Node2D", {position = Vector2(-200, 10)})
	await confine_to([tiles], hero)
	near(real.position, Vector2(-220 + 480, 270), "the first tile's corner", 0.01)
	hero.position = Vector2(2000, 1200)
	await frames(200)
	near(real.position, Vector2(2020 - 480, 1280 - 270), "the last tile's corner", 0.01)
	var confiner: Node = director.get_live_camera().get_child(1)
	confiner.limit_bottom = 1250
	await frames(2)
	near(real.position, Vector2(2020 - 480, 1250 - 270), "with a limit that cuts the tiles", 0.01)
	confiner.rooms = []
	confiner.limit_bottom = 10000000
	confiner.limit_right = 2100
	await frames(200)
	near(real.position, Vector2(2100 - 480, 1200), "with one limit", 0.01)


func test_a_track_rides_a_path() -> void:
	var hero := add(scene, "Node3D", {position = Vector3(4, 0, 9)})
	var path := add(scene, "Path3D", {curve = Curve3D.new(), position = Vector3(0, 3, 0)})
	path.curve.add_point(Vector3.ZERO, Vector3.ZERO, Vector3(5, 0, 0))
	path.curve.add_point(Vector3(10, 0, -10), Vector3(0, 0, 5))
	path.curve.bake_interval = 0.01
	var track := add(add(scene, "OrbitalCamera3D"), "OrbitalTrackRig", {path = path, progress = 0.3})
	add_director({blend_time = 0.0})
	for change in 2:
		await frames(3)
		near(real.position, path.to_global(path.curve.sample_baked(0.3 * path.curve.get_baked_length())), "on the curve", 0.01)
		path.curve.set_point_position(1, Vector3(20, 0, -10))
	track.path = hero
	await frames(2)
	said("path must be a Path3D")


func test_a_2d_track_follows_its_target_along_a_path() -> void:
	var path := add(scene, "Path2D", {curve = Curve2D.new()})
	path.curve.add_point(Vector2(0, 50))
	path.curve.add_point(Vector2(900, 50))
	add(add(scene, "OrbitalCamera2D"), "OrbitalTrackRig", {path = path, target = add(scene, "Node2D", {position = Vector2(300, 400)})})
	add_director({}, scene, "2D")
	await frames(3)
	near(real.position, Vector2(300, 50), "the nearest point", 0.01)
