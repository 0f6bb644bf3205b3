# TODO: replace this line with your name and the names of your lab partners.


def create_game_state(size, token_max):
    raise NotImplementedError("create_game_state is not written yet")


def is_valid_move(game_state, row, takes):
    raise NotImplementedError("is_valid_move is not written yet")


def update(game_state, row, takes):
    raise NotImplementedError("update is not written yet")


def draw_game_state(game_state):
    raise NotImplementedError("draw_game_state is not written yet")


def is_over(game_state):
    raise NotImplementedError("is_over is not written yet")
