extends CharacterBody3D

const SPEED := 5.0
const JUMP_SPEED := 5.5


func _physics_process(delta: float) -> void:
	var stick := Input.get_vector("left", "right", "forward", "back")
	var heading := get_viewport().get_camera_3d().global_rotation.y
	var walk := Vector3(stick.x, 0, stick.y).rotated(Vector3.UP, heading) * SPEED
	velocity = Vector3(walk.x, velocity.y, walk.z) + get_gravity() * delta
	if is_on_floor() and Input.is_action_pressed("jump"):
		velocity.y = JUMP_SPEED
	move_and_slide()
