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
