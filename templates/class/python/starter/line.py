class Line:
    def join(self, name):
        raise NotImplementedError("join is not written yet")

    def serve(self):
        raise NotImplementedError("serve is not written yet")

    def size(self):
        raise NotImplementedError("size is not written yet")
