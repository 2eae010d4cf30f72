"""A network as an ONNX model, with a specification of its inputs and test vectors."""
