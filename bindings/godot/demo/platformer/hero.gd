extends CharacterBody2D

signal landed_hard

const SPEED := 360.0
const JUMP_SPEED := 720.0
const GRAVITY := 1700.0


func _physics_process(delta: float) -> void:
	velocity = Vector2(Input.get_axis("left", "right") * SPEED, velocity.y + GRAVITY * delta)
	if is_on_floor() and Input.is_action_pressed("jump"):
		velocity.y = -JUMP_SPEED
	var fall_speed := velocity.y
	move_and_slide()
	if is_on_floor() and fall_speed > 1.2 * JUMP_SPEED:
		landed_hard.emit()
